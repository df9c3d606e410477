/* Reading and checking one entry of a catalogue. */
#include "lint/registry.h"
#include "why/catalogue.h"
#include "why/inspect.h"

const char *const trigger_keys[] = {"text", "reason", "state", "exit", NULL};
const char *const waiting_names[] = {"irrelevant", "helps", "may-help", "futile", NULL};

static const char *const known_keys[] = {"name",    "text",    "reason",   "state",  "exit",
                                         "pattern", "sample",  "with",     "hides",  "weak",
                                         "summary", "cause",   "suspects", "change", "waiting",
                                         "fields",  "options", "inspect",  "rules",  NULL};

static void check_keys(Arena *arena, const YamlNode *node)
{
    yaml_expect(arena, node, YAML_KIND_MAP);
    VEC_EACH (child, node->children) {
        if (str_is_any((*child)->key, known_keys))
            continue;
        StrList known = {0};
        LIST_EACH (key, known_keys)
            VEC_PUSH(arena, known, str_of(*key));
        yaml_fail_unknown(arena, *child, "key", (*child)->key, &known);
    }
}

static YamlText scalar(Arena *arena, const YamlNode *node, const char *key)
{
    return yaml_text(arena, yaml_child(node, key));
}

static Str prose(Arena *arena, const YamlNode *node, const char *key)
{
    return str_trim(str_of(scalar(arena, node, key).text));
}

typedef bool Validator(Str value);

/* `is_valid` may be NULL. */
static StrList list(Arena *arena, const YamlNode *node, const char *key, Validator *is_valid,
                    const char *expected)
{
    StrList items = {0};
    YamlTexts texts = yaml_texts(arena, yaml_child(node, key));
    VEC_EACH (text, texts) {
        if (is_valid && !is_valid(str_of(text->text)))
            yaml_fail(arena, text->node, "'%s' is not %s", text->text, expected);
        VEC_PUSH(arena, items, str_of(text->text));
    }
    return items;
}

static bool is_phrase(Str text)
{
    return text.len >= PHRASE_LEAST_BYTES && text.len <= PHRASE_MOST_BYTES && !str_has(text, '\n');
}

static bool is_option(Str name)
{
    return option_named(name) != NULL;
}

static void read_triggers(Arena *arena, Entry *entry, const YamlNode *node)
{
    size_t count = 0;
    for (Trigger trigger = 0; trigger < TRIGGER_COUNT; trigger++) {
        entry->triggers[trigger] =
            list(arena, node, trigger_keys[trigger], trigger == TRIGGER_TEXT ? is_phrase : NULL,
                 "one line of 6 to 256 bytes");
        count += entry->triggers[trigger].count;
    }
    YamlText pattern = scalar(arena, node, "pattern");
    if (!pattern.text && count == 0)
        yaml_fail(arena, node, "an entry needs a text, pattern, reason, state or exit");
    if (!pattern.text)
        return;
    Str problem;
    entry->pattern = pattern_compile(arena, str_of(pattern.text), 0, &problem);
    if (!entry->pattern)
        yaml_fail(arena, pattern.node, "%.*s", STR_ARG(problem));
}

const Entry *entry_read(Arena *arena, const YamlNode *node)
{
    check_keys(arena, node);
    Entry *entry = ARENA_NEW(arena, Entry);
    entry->name = prose(arena, node, "name");
    if (!entry->name.len)
        yaml_fail(arena, node, "an entry needs a name");
    read_triggers(arena, entry, node);
    entry->sample = prose(arena, node, "sample");
    entry->summary = prose(arena, node, "summary");
    entry->cause = prose(arena, node, "cause");
    entry->weak = yaml_flag(arena, scalar(arena, node, "weak"), false);
    entry->waiting = (sbgen_waiting)yaml_choice(arena, scalar(arena, node, "waiting"),
                                                waiting_names, SBGEN_WAITING_IS_FUTILE);
    entry->with = list(arena, node, "with", NULL, NULL);
    entry->hides = list(arena, node, "hides", NULL, NULL);
    entry->suspects = list(arena, node, "suspects", NULL, NULL);
    entry->changes = list(arena, node, "change", NULL, NULL);
    entry->fields = list(arena, node, "fields", NULL, NULL);
    entry->options = list(arena, node, "options", is_option, "the long name of an sbatch option");
    entry->inspections = list(arena, node, "inspect", is_inspection, "an inspection");
    entry->rules = list(arena, node, "rules", is_rule_or_subject, "a rule or a subject");
    if (!entry->summary.len && (entry->cause.len || entry->changes.count))
        yaml_fail(arena, node, "an entry with a cause or a change needs a summary");
    return entry;
}
