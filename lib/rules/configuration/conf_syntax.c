/* Lines that Slurm cannot read at all. */
#include "rules/configuration/files.h"

/* "Key: value" or "Key value", where the key is one of the file's own. */
static void offer_equals_sign(Finding *finding, Str text, Span word, Section section)
{
    Str rest = str_slice(text, word.start, span_line(text, word.start).end), value, more;
    size_t length = 0;
    while (length < rest.len && is_name_char(rest.ptr[length]))
        length++;
    Str key = str_slice(rest, 0, length);
    rest = str_trim(str_slice(rest, length, str_index(rest, '#')));
    str_take(&rest, ":");
    if (!key_find(section, key) || !str_next_word(&rest, &value) || str_has(value, '=') ||
        (str_next_word(&rest, &more) && !str_has(more, '=')))
        return;
    finding_help(finding, "write `%.*s=%.*s`", STR_ARG(key), STR_ARG(value));
    finding_edit(finding, SBGEN_FIX_SAFE, (Span){word.start + length, span_of(text, value).start},
                 STR("="));
}

static Section section_at(const ConfProblem *problem, Section usual)
{
    if (usual != SECTION_SETTING)
        return usual;
    Section section = section_opened_by(problem->line_key);
    return section == SECTION_UNCHECKED ? SECTION_SETTING : section;
}

static void report_problems(Lint *lint, const Conf *conf, Section section)
{
    const ConfFile *file = NULL;
    size_t reported_to = 0;
    VEC_EACH (problem, conf->problems) {
        if (problem->kind == CONF_INCLUDE_UNREADABLE ||
            (file && problem->file == file && problem->span.start < reported_to))
            continue;
        file = problem->file;
        reported_to = span_line(file->text, problem->span.start).end;
        Finding *finding =
            report_span(lint, file, problem->span,
                        str_format(lint->arena, "%.*s; %s", STR_ARG(problem->detail),
                                   section == SECTION_GRES ? "slurmd will not start"
                                                           : "Slurm's daemons will not start"));
        if (problem->kind == CONF_BYTE_ORDER_MARK) {
            finding_help(finding, "save the file as UTF-8 without the mark");
            finding_edit(finding, SBGEN_FIX_SAFE, problem->span, STR(""));
        } else if (problem->kind == CONF_NOT_LINES) {
            finding_help(finding, "none of its settings is checked until it is plain text");
        } else if (problem->kind == CONF_NO_VALUE) {
            finding_help(finding, "give it a value, or comment the line out with #");
        } else if (problem->kind == CONF_NOT_KEY_VALUE) {
            finding_help(finding,
                         "write Key=Value, with no space in a list and quotes around a value "
                         "that holds one; comments start with #");
            offer_equals_sign(finding, file->text, problem->span, section_at(problem, section));
        } else {
            finding_help(finding, "name each included file once, on an Include line of its own");
        }
    }
}

static void check_one_to_a_line(Lint *lint, Item item)
{
    if (item.entry == item.line->entries.items + 1)
        finding_help(
            report_item(lint, item, "Slurm takes one setting on a line, and will not start"),
            "put `%.*s=%.*s` on a line of its own", ITEM_ARG(item));
}

static void check_gres_order(Lint *lint, Item item)
{
    bool names_nodes = str_is_nocase(item.entry->key, "NodeName");
    bool is_first = item.entry == item.line->entries.items;
    if (is_first ? !names_nodes && !conf_line_is(item.line, "Name") : names_nodes)
        finding_help(report_item(lint, item, "%.*s cannot stand here, and slurmd will not start",
                                 STR_ARG(item.entry->key)),
                     "start the line with NodeName if it has one, and otherwise with Name");
}

static void check_order(Lint *lint, Item item)
{
    if (!key_find(item.section, item.entry->key) ||
        !key_find(item.section, item.line->entries.items[0].key))
        return;
    if (item.section == SECTION_GRES && !conf_line_is(item.line, "AutoDetect"))
        check_gres_order(lint, item);
    else if (item.section == SECTION_GRES || item.section == SECTION_SETTING ||
             item.section == SECTION_CGROUP)
        check_one_to_a_line(lint, item);
}

/* Text copied from a web page: Slurm takes all up to the next real space as one value. */
static void check_spaces(Lint *lint, Item item)
{
    Str written = span_text(item.line->file->text, item.entry->value_span);
    if (!str_contains(written, NO_BREAK_SPACE) || str_starts(written, "\""))
        return;
    Finding *finding = report_item(
        lint, item, "this holds a no-break space, which Slurm reads as part of the value");
    finding_help(finding, "type an ordinary space");
    for (size_t at; (at = str_find(written, NO_BREAK_SPACE)) < written.len;) {
        Str space = str_slice(written, at, at + strlen(NO_BREAK_SPACE));
        finding_edit(finding, SBGEN_FIX_SAFE, span_of(item.line->file->text, space), STR(" "));
        written = str_from(written, at + space.len);
    }
}

static void check_name(Lint *lint, Item item)
{
    bool is_name = (item.section == SECTION_NODE || item.section == SECTION_PARTITION) &&
                   item.entry == item.line->entries.items;
    if (is_name && str_has(item_text(item), '='))
        finding_help(
            report_item(lint, item, "the name runs on into the next key, which Slurm will not see"),
            "look for a missing name or a stray quote");
}

static void check_syntax(Lint *lint)
{
    const SlurmFiles *files = lint->slurm_files;
    report_problems(lint, &files->slurm, SECTION_SETTING);
    report_problems(lint, &files->gres, SECTION_GRES);
    report_problems(lint, &files->cgroup, SECTION_CGROUP);
    VEC_EACH (item, files->items) {
        check_order(lint, *item);
        check_spaces(lint, *item);
        check_name(lint, *item);
    }
}

const Rule conf_syntax_rule = {
    .name = "conf-syntax",
    .summary = "a line of a configuration file is not Key=Value",
    .explanation =
        "Slurm's files hold one setting on a line, or one node, partition or GRES with its "
        "keys. Any other text stops the daemons, and in slurm.conf every Slurm command too.",
    .severity = SBGEN_ERROR,
    .fix = SBGEN_FIX_SAFE,
    .example = {.bad = "EnforcePartLimits: ALL\n", .good = "EnforcePartLimits=ALL\n"},
    .check = check_syntax,
};

static void check_includes(Lint *lint)
{
    const SlurmFiles *files = lint->slurm_files;
    const Conf *const confs[] = {&files->slurm, &files->gres, &files->cgroup, NULL};
    LIST_EACH (conf, confs) {
        VEC_EACH (problem, (*conf)->problems) {
            if (problem->kind != CONF_INCLUDE_UNREADABLE)
                continue;
            Str message = str_format(
                lint->arena, "%.*s; if it is missing on the cluster too, Slurm will not start",
                STR_ARG(problem->detail));
            finding_help(report_span(lint, problem->file, problem->span, message),
                         "put it beside slurm.conf; until then, nothing that it may define is "
                         "reported as missing");
        }
    }
}

const Rule conf_include_unreadable_rule = {
    .name = "conf-include-unreadable",
    .summary = "an included file cannot be read",
    .explanation =
        "Slurm stops at an Include that it cannot read. In a copy of a cluster's files, an "
        "included file is also looked for beside slurm.conf.",
    .severity = SBGEN_WARNING,
    .example = {.bad = "Include nodes.conf\n",
                .good = "Include nodes.conf\n--- nodes.conf\nNodeName=n1\n"},
    .check = check_includes,
};
