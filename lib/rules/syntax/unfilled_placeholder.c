#include "lint/impact.h"
#include "rules/syntax/suspect.h"

const Rule unfilled_placeholder_rule = {
    .name = "unfilled-placeholder",
    .summary = "a directive still has a template's placeholder",
    .explanation =
        "Examples and templates mark what you must fill in: <account>, {{ time }}, HH:MM:SS, YOUR_PROJECT. sbatch reads such a mark as plain text. It refuses the text, or uses it as a name.\n\n"
        "If a program fills in this file before it is submitted, check that program's output instead.\n\n"
        "This is a note in a job's name, a log's file name or a mail address, since the job still runs. If that job sends no mail, the address is reported only when you select the rule.",
    .severity = SBGEN_WARNING,
    .example = {.bad = "#SBATCH --account=<your project>\n", .good = "#SBATCH --account=physics\n"},
};

/* How templates mark what is to be filled in. Of two that start alike, the longer comes first. */
typedef struct {
    const char *open, *close;
    bool around_name; /* only a name may stand between the two */
} Mark;

static const Mark marks[] = {
    {"{{", "}}", false}, {"{", "}", false},  {"<", ">", false}, {"[", "]", false},
    {"%(", ")", false},  {"@@", "@@", true}, {"@", "@", true},  {"%%", "%%", true},
    {"%", "%", true},    {"__", "__", true},
};

static bool may_open_mark(char c)
{
    return c == '{' || c == '<' || c == '[' || c == '%' || c == '@' || c == '_';
}

/* Whether the value has a use of its own for these characters. */
static bool is_own_syntax(const Suspect *suspect, const Mark *mark, Str inside)
{
    OptionId id = suspect->id;
    ValueKind kind = value_kind(id);
    switch (mark->open[0]) {
    case '<':
        return id == OPT_MAIL_USER && str_has(inside, '@') && !suspect->refused;
    case '{':
        return !mark->open[1] &&
               (kind == VALUE_HOSTS || (kind == VALUE_ARRAY && is_digit(inside.ptr[0])));
    case '[':
        return id != OPT_ACCOUNT && id != OPT_PARTITION && id != OPT_MAIL_USER &&
               !(suspect->refused &&
                 (suspect->stray || (kind >= VALUE_COUNT && kind <= VALUE_DURATION)));
    case '%':
        return !mark->open[1] && !suspect->refused;
    default:
        return mark->open[0] == '_' && inside.ptr[1] == to_lower(inside.ptr[1]);
    }
}

/* The first placeholder before any shell variable. Each mark is tried where it first stands. */
static Str find_marked(const Suspect *suspect, Str text)
{
    unsigned tried = 0;
    for (; text.len && text.ptr[0] != '$'; text.ptr++, text.len--) {
        if (!may_open_mark(text.ptr[0]))
            continue;
        for (size_t i = 0; i < COUNT_OF(marks); i++) {
            Str rest = text;
            if (text.ptr[0] != marks[i].open[0] || tried & 1U << i ||
                !str_take(&rest, marks[i].open))
                continue;
            tried |= 1U << i;
            Str inside = str_slice(rest, 0, str_find(rest, marks[i].close));
            bool is_name =
                inside.len > 1 && is_letter(inside.ptr[0]) && str_name_length(inside) == inside.len;
            if (inside.len < rest.len && (is_name || !marks[i].around_name) &&
                !is_own_syntax(suspect, &marks[i], inside))
                return str_slice(text, 0,
                                 strlen(marks[i].open) + inside.len + strlen(marks[i].close));
        }
    }
    return (Str){0};
}

/* Words that stand for a value, in the options that examples leave to the reader. */
static bool is_stand_in(OptionId id, Str value)
{
    static const char *const starts[] = {
        "your_",    "your-",     "your.",   "youremail", "youraccount", "yourproject", "yourname",
        "changeme", "change_me", "insert_", "replace_",  "xxx",         "???",         NULL};
    if (value_kind(id) == VALUE_FILE_PATTERN || id == OPT_CHDIR)
        return str_starts(value, "/path/to/");
    if (id != OPT_ACCOUNT && id != OPT_PARTITION && id != OPT_QOS && id != OPT_MAIL_USER &&
        id != OPT_RESERVATION)
        return false;
    if (str_is_nocase(value, "your") || str_ends(value, "@example.com") || str_is(value, "TODO") ||
        str_is(value, "None"))
        return true;
    if (!value.len || !str_has(STR("ycirx?"), to_lower(value.ptr[0])))
        return false;
    LIST_EACH (start, starts)
        if (str_starts_nocase(value, *start))
            return true;
    return false;
}

/* Fields of one letter each, such as N, xxx or D-HH:MM:SS. */
static bool is_letter_pattern(Str text)
{
    for (size_t i = 0; i < text.len; i++)
        if (is_letter(text.ptr[i])
                ? i && is_letter(text.ptr[i - 1]) && text.ptr[i - 1] != text.ptr[i]
                : !i || !str_has(STR(":-"), text.ptr[i]))
            return false;
    return text.len > 0;
}

/* Such as NUM_TASKS. One of Slurm's variables has rather lost its dollar sign. */
static bool is_name_in_capitals(Str text)
{
    for (size_t i = 0; i < text.len; i++)
        if (text.ptr[i] != '_' && text.ptr[i] == to_lower(text.ptr[i]))
            return false;
    return str_has(text, '_') && !str_starts(text, "SLURM_");
}

/* Letters where a malformed value should have its number. */
static bool stands_for_number(OptionId id, Str value)
{
    ValueKind kind = value_kind(id);
    Str number = value;
    if (kind == VALUE_GRES || kind == VALUE_GPUS || kind == VALUE_ARRAY) {
        for (Str rest = value; str_next_field(&rest, kind == VALUE_ARRAY ? '-' : ':', &number);)
            continue;
    } else if (kind == VALUE_SIZE) {
        number.len -= str_ends(number, "B");
        number.len -= number.len && str_has(STR("KMGT"), number.ptr[number.len - 1]);
    } else if (kind < VALUE_COUNT || kind > VALUE_DURATION) {
        return false;
    }
    return is_letter_pattern(number) || is_name_in_capitals(number);
}

bool is_general_form(const Argument *argument)
{
    if (!argument->fault || !argument_is_directive(argument))
        return false;
    Str name = argument->name;
    while (str_take(&name, "-"))
        continue;
    name = str_slice(name, 0, str_index(name, '='));
    return str_is_nocase(name, "option") || str_is_nocase(name, "option_name") ||
           str_is_nocase(name, "option-name") || str_starts(name, "<");
}

static Str find_placeholder(const Suspect *suspect, Str text)
{
    Str marked = find_marked(suspect, text);
    if (marked.len || str_has(text, '$'))
        return marked;
    Str value = suspect->argument->value;
    if (is_general_form(suspect->argument))
        return text;
    return is_stand_in(suspect->id, value) ||
                   (suspect->malformed && stands_for_number(suspect->id, value))
               ? value
               : (Str){0};
}

/* The job runs all the same. A log's directory must exist, but its file may have any name. */
static bool is_only_a_label(const Lint *lint, const Suspect *suspect, Str placeholder)
{
    if (suspect->id != OPT_OUTPUT && suspect->id != OPT_ERROR)
        return suspect->id == OPT_JOB_NAME || suspect->id == OPT_MAIL_USER;
    Str name = suspect->argument->value;
    return !str_has(str_from(name, str_find(name, str_cstring(lint->arena, placeholder))), '/');
}

Finding *diagnose_unfilled_placeholder(Lint *lint, const Suspect *suspect)
{
    const Argument *argument = suspect->argument;
    if (!suspect->in_directive || suspect_is_free_text(suspect))
        return NULL;
    /* After a sound value, brackets in stray words are prose, unless the value opens them. */
    Str value = argument->value;
    bool in_prose = suspect->stray && !suspect->malformed && value.len && !str_has(value, '<') &&
                    !str_has(value, '{') && !str_has(value, '[');
    Str text = in_prose ? span_text(lint->text, argument->span) : suspect->written;
    /* To sbatch, the # of <#tasks> starts a comment. */
    if (str_ends(text, "<") && str_starts(str_from(lint->text, suspect->span.end), "#"))
        text = str_slice(lint->text, suspect->span.start,
                         span_line(lint->text, suspect->span.end).end);
    Str placeholder = find_placeholder(suspect, text);
    if (!placeholder.len)
        return NULL;
    lint->rule = &unfilled_placeholder_rule;
    Finding *finding =
        lint_report(lint, suspect->span, "%.*s is a placeholder, and sbatch reads it as plain text",
                    STR_ARG(placeholder));
    finding_help(finding, "replace it with the real value");
    finding->is_opt_in = suspect->id == OPT_MAIL_USER && !option_matters(lint, OPT_MAIL_USER);
    if (is_only_a_label(lint, suspect, placeholder))
        finding->severity = SBGEN_NOTE;
    finding->cause = STR("placeholder");
    rate_as_name(lint, finding, suspect);
    return finding;
}
