/* Reading and writing YAML's scalars. */
#include "base/data/yaml.h"
#include "base/text/utf8.h"

#include <inttypes.h>

YamlText yaml_text(Arena *arena, const YamlNode *node)
{
    if (!node)
        return (YamlText){0};
    yaml_expect(arena, node, YAML_KIND_SCALAR);
    return (YamlText){node->kind == YAML_KIND_EMPTY ? NULL : node->text.ptr, node};
}

YamlTexts yaml_texts(Arena *arena, const YamlNode *node)
{
    YamlTexts texts = {0};
    if (!node)
        return texts;
    if (node->kind == YAML_KIND_SCALAR) {
        VEC_PUSH(arena, texts, yaml_text(arena, node));
        return texts;
    }
    yaml_expect(arena, node, YAML_KIND_LIST);
    VEC_EACH (item, node->children) {
        if ((*item)->kind == YAML_KIND_EMPTY)
            yaml_fail(arena, *item, "a value is needed here");
        VEC_PUSH(arena, texts, yaml_text(arena, *item));
    }
    return texts;
}

YamlTexts yaml_words(Arena *arena, const YamlNode *node)
{
    YamlTexts texts = yaml_texts(arena, node), words = {0};
    VEC_EACH (text, texts)
        for (Str rest = str_of(text->text), word; str_next_field(&rest, ',', &word);)
            if (str_trim(word).len)
                VEC_PUSH(arena, words, (YamlText){str_cstring(arena, str_trim(word)), text->node});
    return words;
}

StrList yaml_word_list(Arena *arena, const YamlNode *node)
{
    YamlTexts words = yaml_words(arena, node);
    StrList list = {0};
    VEC_EACH (word, words)
        VEC_PUSH(arena, list, str_of(word->text));
    return list;
}

int yaml_choice(Arena *arena, YamlText value, const char *const *choices, int otherwise)
{
    if (!value.text)
        return otherwise;
    int index = str_which_nocase(str_of(value.text), choices);
    if (index >= 0)
        return index;
    StrList known = str_list_of(arena, choices);
    yaml_fail_unknown(arena, value.node, "value", str_of(value.text), &known);
}

bool yaml_flag(Arena *arena, YamlText value, bool otherwise)
{
    static const char *const words[] = {"true", "false", "yes", "no", "on", "off", NULL};
    return yaml_choice(arena, value, words, !otherwise) % 2 == 0;
}

int64_t yaml_number(Arena *arena, YamlText value, int64_t otherwise)
{
    int64_t number = otherwise;
    if (value.text && !str_to_number(str_of(value.text), &number))
        yaml_fail(arena, value.node, "expected a whole number, not '%.100s'", value.text);
    return number;
}

void yaml_check_version(Arena *arena, const YamlNode *root, int newest)
{
    YamlText value = yaml_text(arena, yaml_child(root, "version"));
    int64_t version = yaml_number(arena, value, newest);
    if (version < 1 || version > newest)
        yaml_fail(arena, value.node,
                  "this sbgen does not know format version %" PRId64 "; its newest is %d", version,
                  newest);
}

static bool is_plain(Str text, bool in_brackets)
{
    if (!text.len || !is_name_char(*text.ptr) || str_ends(text, ":") || str_is_nocase(text, "null"))
        return false;
    return str_is_made_of(text, in_brackets ? "-./+=():" : "-./+=():,[]");
}

void yaml_write_scalar(Buf *buf, Str text, bool in_brackets)
{
    if (is_plain(text, in_brackets)) {
        buf_add(buf, text);
        return;
    }
    buf_char(buf, '"');
    for (size_t length; text.len; text = str_from(text, length ? length : 1)) {
        uint32_t code_point = 0;
        length = utf8_decode(text, &code_point);
        if (length == 0 || code_point == 0)
            buf_puts(buf, "\\uFFFD");
        else if (code_point == '"' || code_point == '\\')
            buf_format(buf, "\\%c", *text.ptr);
        else if (code_point < ' ' || code_point > '~')
            buf_format(buf, code_point > 0xFFFF ? "\\U%08" PRIX32 : "\\u%04" PRIX32, code_point);
        else
            buf_char(buf, *text.ptr);
    }
    buf_char(buf, '"');
}
