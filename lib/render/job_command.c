#include "render/job_command.h"

#include "base/file.h"
#include "base/span.h"
#include "render/jinja/jinja.h"

typedef struct {
    Str text;      /* for the shell */
    StrList words; /* the same, as slices of `text`, as far as white space tells */
    const Body *body;
    bool compound; /* more than one command, so no wrapper can simply go in front */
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
    VEC(Span) spans = {0};
    Buf text = buf_new(arena);
    if (words->count > 1 && is_setting(words->items[0])) {
        buf_puts(&text, "env ");
        VEC_PUSH(arena, spans, (Span){0, strlen("env")});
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

/* The header is still to be made, so none of Slurm's variables is known. */
static bool no_variable(const void *data, Str name, int64_t *number)
{
    (void)data;
    (void)name;
    *number = 0;
    return false;
}

static JobCommand read_command(Arena *arena, const JobBody *body)
{
    JobCommand command = body->command.count ? from_words(arena, &body->command)
                                             : from_shell_text(arena, body->shell_command);
    command.body = body_read(arena, shell_parse(arena, command.text, 0),
                             (JobVariables){.value = no_variable}, body->release);
    return command;
}

const Body *job_command_body(Arena *arena, const JobBody *body)
{
    JobCommand command = read_command(arena, body);
    return command.compound || !command.body->commands.count ? NULL : command.body;
}

const Command *job_command_first(const Body *body)
{
    return command_outermost(*VEC_LAST(body->commands));
}

/* "python3.11" and "/usr/bin/python" are both "python". */
static bool names_program(Str word, Str program)
{
    return str_equal(path_base(word), program) ||
           (str_is(program, "python") && program_named(word) == PROGRAM_PYTHON);
}

/* The index of the word after the launcher that starts at word `first`; 0 if none does. */
static size_t launcher_end_from(const JobCommand *command, size_t first, const StrList *launchers)
{
    VEC_EACH (launcher, *launchers) {
        size_t at = first;
        Str rest = *launcher, word;
        bool matches = true;
        while (matches && str_next_word(&rest, &word))
            matches = at < command->words.count && names_program(command->words.items[at++], word);
        if (matches && at > first)
            return at;
    }
    return 0;
}

/* Whether it only prepares the surroundings of what it runs, as `uv run` does, and can follow srun.
 */
static bool is_plain_wrapper(Program program)
{
    return program == PROGRAM_APPTAINER || program == PROGRAM_CONDA || program == PROGRAM_ENV ||
           program == PROGRAM_NICE || program == PROGRAM_PROJECT_RUNNER ||
           program == PROGRAM_SHIFTER || program == PROGRAM_TIMEOUT || program == PROGRAM_PYTHON;
}

/* The same for a launcher that starts the command, or follows its wrappers. */
static size_t launcher_end(const JobCommand *command, const StrList *launchers)
{
    if (command->compound || !command->body->commands.count)
        return 0;
    size_t at = 0, end = launcher_end_from(command, 0, launchers);
    for (const Command *inner = job_command_first(command->body); inner && !end;
         inner = is_plain_wrapper(inner->program) ? inner->child : NULL) {
        while (at < command->words.count &&
               span_of(command->text, command->words.items[at]).end <= inner->span.start)
            at++;
        end = launcher_end_from(command, at, launchers);
    }
    return end;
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
    const bool *seen = command->body->seen;
    return seen[PROGRAM_SRUN] || seen[PROGRAM_MPIRUN] || seen[PROGRAM_SITE_LAUNCHER];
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
        command =
            read_command(arena, &(JobBody){.command = template->example, .release = body->release});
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
