#include "lint/selection.h"

#include <fnmatch.h>

#include "base/system/real_path.h"
#include "lint/registry.h"

static void require_name(Arena *arena, Str name, Str source, sbgen_status status)
{
    if (!is_rule_or_subject(name))
        arena_fail(arena, status, "%.*s: %s", STR_ARG(source),
                   describe_unknown_rule(arena, name).ptr);
}

static void add_from_option(Arena *arena, StrList *names, const char *value, Str option)
{
    for (Str rest = str_of(value), name; str_next_field(&rest, ',', &name);) {
        name = str_copy(arena, str_trim(name));
        require_name(arena, name, option, SBGEN_ERROR_USAGE);
        VEC_PUSH(arena, *names, name);
    }
}

static StrList configured_names(Arena *arena, const ConfigEntries *entries)
{
    StrList names = {0};
    VEC_EACH (entry, *entries) {
        require_name(arena, entry->key, entry->source, SBGEN_ERROR_INPUT);
        VEC_PUSH(arena, names, entry->key);
    }
    return names;
}

static sbgen_severity configured_severity(Arena *arena, const ConfigEntry *entry)
{
    for (sbgen_severity severity = SBGEN_NOTE; severity <= SBGEN_ERROR; severity++)
        if (str_is_nocase(entry->value, sbgen_severity_name(severity)))
            return severity;
    arena_fail(arena, SBGEN_ERROR_INPUT, "%.*s: `%.*s` is not note, warning or error",
               STR_ARG(entry->source), STR_ARG(entry->value));
}

static bool is_listed(const StrList *names, const Rule *rule)
{
    VEC_EACH (name, *names)
        if (rule_answers_to(rule, *name))
            return true;
    return false;
}

bool selection_names(const Selection *selection, const Rule *rule)
{
    VEC_EACH (entry, selection->config->severities)
        if (str_is(entry->key, rule->name))
            return true;
    return str_list_has(&selection->select, str_of(rule->name));
}

static bool is_wanted(const Selection *selection, const Rule *rule)
{
    return (!rule->is_opt_in || selection_names(selection, rule)) &&
           (selection->select.count == 0 || is_listed(&selection->select, rule)) &&
           !is_listed(&selection->ignore, rule);
}

static const Subject *const *wanted_subjects(Arena *arena, const Selection *selection)
{
    VEC(const Subject *) wanted = {0};
    LIST_EACH (subject, subjects) {
        VEC(const Rule *) rules = {0};
        LIST_EACH (rule, (*subject)->rules)
            if (is_wanted(selection, *rule))
                VEC_PUSH(arena, rules, *rule);
        if (rules.count == 0 && !(*subject)->is_always_prepared)
            continue;
        VEC_PUSH(arena, rules, NULL);
        Subject *part = ARENA_COPY(arena, Subject, **subject);
        part->rules = rules.items;
        VEC_PUSH(arena, wanted, part);
    }
    VEC_PUSH(arena, wanted, NULL);
    return wanted.items;
}

const Selection *selection_load(Arena *arena, const Config *config, const sbgen_options *options)
{
    Selection *selection = ARENA_COPY(
        arena, Selection,
        {
            .select = configured_names(arena, &config->select),
            .ignore = configured_names(arena, &config->ignore),
            .config = config,
            .fail_on = config->fail_on.value.len ? configured_severity(arena, &config->fail_on)
                                                 : SBGEN_WARNING,
        });
    VEC_EACH (entry, config->severities) {
        require_name(arena, entry->key, entry->source, SBGEN_ERROR_INPUT);
        configured_severity(arena, entry);
    }
    VEC_EACH (entry, config->path_ignores)
        require_name(arena, entry->value, entry->source, SBGEN_ERROR_INPUT);
    if (options->select)
        selection->select = selection->ignore = (StrList){0};
    add_from_option(arena, &selection->select, options->select, STR("--select"));
    add_from_option(arena, &selection->ignore, options->ignore, STR("--ignore"));
    /* Any rule's work can meet a limit. */
    if (!is_wanted(selection, &check_incomplete_rule))
        selection->subjects = wanted_subjects(arena, selection);
    return selection;
}

static StrList ignored_for_path(Arena *arena, const Config *config, const char *path)
{
    StrList names = {0};
    if (config->path_ignores.count == 0)
        return names;
    const char *absolute = real_path(arena, path);
    path = absolute ? absolute : path;
    VEC_EACH (entry, config->path_ignores)
        if (fnmatch(str_cstring(arena, entry->key), path, FNM_LEADING_DIR) == 0)
            VEC_PUSH(arena, names, entry->value);
    return names;
}

void selection_apply(Arena *arena, const Selection *selection, FileReport *file)
{
    if (file->findings.count == 0)
        return;
    StrList ignored_here = ignored_for_path(arena, selection->config, file->source->path);
    VEC_EACH (finding, file->findings)
        VEC_EACH (entry, selection->config->severities)
            if (rule_answers_to((*finding)->rule, entry->key)) {
                (*finding)->severity = configured_severity(arena, entry);
                (*finding)->severity_is_configured = true;
            }
    VEC_KEEP(finding, file->findings,
             is_wanted(selection, (*finding)->rule) &&
                 (!(*finding)->is_opt_in || selection_names(selection, (*finding)->rule)) &&
                 !is_listed(&ignored_here, (*finding)->rule));
}
