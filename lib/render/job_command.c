#include "render/job_command.h"

#include "base/file.h"
#include "base/span.h"
#include "render/jinja/jinja.h"
#include "script/body/program.h"

typedef struct {
    Str text;        /* for the shell */
    StrList words;   /* the same, as slices of `text`, as far as white space tells */
    size_t settings; /* how many of them are NAME=VALUE before the program */
    bool compound;   /* more than one command, so no wrapper can simply go in front */
} JobCommand;

bool is_shell_name(Str text)
{
    for (size_t i = 0; i < text.len; i++)
        if (!is_name_char(text.ptr[i]))
            return false;
    return text.len && !is_digit(text.ptr[0]);
}

void template_put(Arena *arena, json_t *object, const char *key, Str text)
{
    json_put(arena, object, key, jinja_bytes(text));
}

static bool is_setting(Str word)
{
    Str name, value;
    return str_cut(word, '=', &name, &value) && is_shell_name(name);
}

static bool is_keyword(Str word)
{
    static const char *const keywords[] = {"case",   "coproc", "do",    "done",     "elif", "else",
                                           "esac",   "fi",     "for",   "function", "if",   "in",
                                           "select", "then",   "until", "while",    NULL};
    return str_is_any(word, keywords);
}

static JobCommand from_words(Arena *arena, const StrList *words)
{
    JobCommand command = {0};
    while (command.settings + 1 < words->count && is_setting(words->items[command.settings]))
        command.settings++;
    VEC(Span) spans = {0};
    Buf text = buf_new(arena);
    if (command.settings) {
        buf_puts(&text, "env ");
        VEC_PUSH(arena, spans, (Span){0, strlen("env")});
        command.settings++;
    } else if (words->count && (is_keyword(words->items[0]) || is_setting(words->items[0]))) {
        buf_puts(&text, "''"); /* with quotes in it, the word is a program's name */
    }
    VEC_EACH (word, *words) {
        buf_puts(&text, word == words->items ? "" : " ");
        size_t start = text.len;
        buf_shell_word(&text, *word);
        VEC_PUSH(arena, spans, (Span){start, text.len});
    }
    command.text = buf_str(&text);
    VEC_EACH (span, spans)
        VEC_PUSH(arena, command.words, span_text(command.text, *span));
    return command;
}

static JobCommand from_shell_text(Arena *arena, Str text)
{
    JobCommand command = {.text = str_trim(text)};
    for (Str rest = command.text, word; str_next_word(&rest, &word);)
        if (!str_is(word, "\\"))
            VEC_PUSH(arena, command.words, word);
    command.compound = command.words.count && is_setting(command.words.items[0]);
    char quote = 0;
    for (size_t at = 0; at < command.text.len; at++) {
        char c = command.text.ptr[at], before = (char)(at ? command.text.ptr[at - 1] : ' ');
        if (c == '\\' && quote != '\'')
            at++;
        else if (quote ? c == quote : c == '\'' || c == '"')
            quote = (char)(quote ? 0 : c);
        else if (!quote)
            command.compound |= str_has(STR(";|\n"), c) || (c == '&' && before != '>') ||
                                (str_has(STR("#({"), c) && is_space(before));
    }
    return command;
}

static JobCommand read_command(Arena *arena, const JobBody *body)
{
    return body->command.count ? from_words(arena, &body->command)
                               : from_shell_text(arena, body->shell_command);
}

/* "python3.11" and "/usr/bin/python" are both "python". */
static bool names_program(Str word, Str program)
{
    return str_equal(path_base(word), program) ||
           (str_is(program, "python") && program_named(word) == PROGRAM_PYTHON);
}

/* The index of the word after the launcher, or 0 if the command starts with none of them. */
static size_t launcher_end(const JobCommand *command, const StrList *launchers)
{
    VEC_EACH (launcher, *launchers) {
        size_t at = command->settings;
        Str rest = *launcher, word;
        bool matches = !command->compound;
        while (matches && str_next_word(&rest, &word))
            matches = at < command->words.count && names_program(command->words.items[at++], word);
        if (matches && at > command->settings)
            return at;
    }
    return 0;
}

bool job_command_starts_with(Arena *arena, const JobBody *body, const StrList *launchers)
{
    JobCommand command = read_command(arena, body);
    return launcher_end(&command, launchers) > 0;
}

/* The names of the options between the launcher and its script, with _ for each inner dash. */
static void list_options(Arena *arena, json_t *options, const StrList *words, size_t first)
{
    static const char *const flags[] = {"m", "module", "no_python", NULL};
    bool value_may_follow = false;
    for (size_t at = first; at < words->count; at++) {
        Str word = words->items[at], name, value;
        if (!str_take(&word, "--") && !str_take(&word, "-")) {
            if (!value_may_follow || str_ends(word, ".py"))
                return;
            value_may_follow = false;
            continue;
        }
        bool has_value = str_cut(word, '=', &name, &value);
        Buf spelt = buf_new(arena);
        for (size_t i = 0; i < name.len; i++)
            buf_char(&spelt, (char)(name.ptr[i] == '-' ? '_' : name.ptr[i]));
        json_push(arena, options, jinja_bytes(buf_str(&spelt)));
        value_may_follow = !has_value && !str_is_any(buf_str(&spelt), flags);
    }
}

static bool starts_tasks(const JobCommand *command)
{
    for (size_t at = command->settings; at < command->words.count; at++) {
        Program program = program_named(command->words.items[at]);
        if (program == PROGRAM_SRUN || program == PROGRAM_MPIRUN ||
            program == PROGRAM_SITE_LAUNCHER)
            return true;
        if (!command->compound && program != PROGRAM_TIME)
            break;
    }
    return false;
}

static Str as_one_program(Arena *arena, const JobCommand *command)
{
    if (!command->compound)
        return command->text;
    Buf wrapped = buf_new(arena);
    buf_puts(&wrapped, "bash -c ");
    buf_shell_word(&wrapped, command->text);
    return buf_str(&wrapped);
}

void job_command_describe(Arena *arena, json_t *variables, const JobTemplate *template,
                          const JobBody *body)
{
    JobCommand command = read_command(arena, body);
    bool given = command.words.count > 0;
    if (!given)
        command = from_words(arena, &template->example);
    size_t end = launcher_end(&command, &template->launchers);
    size_t split = end ? span_of(command.text, command.words.items[end - 1]).end : 0;
    Str program = as_one_program(arena, &command);

    json_t *object = json_put(arena, variables, "command", json_object());
    json_put(arena, object, "given", json_boolean(given));
    json_put(arena, object, "is_shell_text", json_boolean(given && !body->command.count));
    json_put(arena, object, "has_colon",
             json_boolean(!command.compound && str_list_has(&command.words, STR(":"))));
    json_put(arena, object, "starts_tasks", json_boolean(starts_tasks(&command)));
    json_put(arena, object, "is_python_file",
             json_boolean(!command.compound && command.words.count &&
                          (str_ends(command.words.items[0], ".py") ||
                           str_ends(command.words.items[0], ".py'"))));
    template_put(arena, object, "text", command.text);
    template_put(arena, object, "program", program);
    template_put(arena, object, "launcher", str_slice(program, 0, split));
    template_put(arena, object, "arguments", str_trim(str_from(program, split)));
    json_t *options = json_put(arena, object, "options", json_array());
    if (end)
        list_options(arena, options, &command.words, end);
}
