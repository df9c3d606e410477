#include "lsp/findings.h"

#include <string.h>

enum {
    MOST_DIAGNOSTICS = 1000
};

/* The next finding in the document itself: a lane's report also covers the file beside it. */
static const sbgen_finding *next_finding(const Document *document, size_t *index)
{
    const sbgen_finding *finding = NULL;
    while (document->report && *index < MOST_DIAGNOSTICS &&
           (finding = sbgen_report_finding(document->report, (*index)++)))
        if (strcmp(finding->path, document->path) == 0)
            return finding;
    return NULL;
}

static json_t *range_of(Cursor *cursor, const sbgen_range *range)
{
    return cursor_range(cursor, range->start_offset, range->end_offset);
}

static json_t *diagnostic_of(Cursor *cursor, const sbgen_finding *finding)
{
    static const int severities[] = {[SBGEN_ERROR] = 1, [SBGEN_WARNING] = 2, [SBGEN_NOTE] = 3};
    json_t *message =
        json_sprintf("%s%s%s", finding->message, *finding->help ? "\n" : "", finding->help);
    /* A message is not UTF-8 if it quotes a configuration file that is not. */
    return json_pack("{so si ss ss so}", "range", range_of(cursor, &finding->range), "severity",
                     severities[finding->severity], "code", finding->rule, "source", "sbgen",
                     "message", message ? message : json_string(finding->rule));
}

json_t *findings_as_diagnostics(const Document *document)
{
    json_t *diagnostics = json_array();
    Cursor cursor = document_cursor(document);
    size_t index = 0;
    for (const sbgen_finding *finding; (finding = next_finding(document, &index));)
        json_array_append_new(diagnostics, diagnostic_of(&cursor, finding));
    return diagnostics;
}

static json_t *action_of(const Document *document, const char *kind, json_t *title, json_t *edits)
{
    return json_pack("{so ss s{s{so}}}", "title", title, "kind", kind, "edit", "changes",
                     json_string_value(document->uri), edits);
}

static json_t *quick_fix_of(const Document *document, Cursor *cursor, const sbgen_finding *finding)
{
    json_t *edits = json_array();
    for (const sbgen_edit *edit = finding->edits; edit < finding->edits + finding->edit_count;
         edit++)
        json_array_append_new(edits, json_pack("{so ss}", "range", range_of(cursor, &edit->range),
                                               "newText", edit->replacement));
    bool safe = finding->fix == SBGEN_FIX_SAFE;
    json_t *title =
        json_sprintf("Fix %s%s", finding->rule, safe ? "" : " (changes what the job asks for)");
    json_t *action = action_of(document, QUICK_FIX_KIND, title, edits);
    json_object_set_new(action, "isPreferred", json_boolean(safe));
    json_object_set_new(action, "diagnostics", json_pack("[o]", diagnostic_of(cursor, finding)));
    return action;
}

static bool starts_line(const char *text, size_t offset)
{
    return offset == 0 || text[offset - 1] == '\n';
}

/* One edit of whole lines, no more than differ, so that the editor keeps its marks and cursor. */
static json_t *edit_between(Cursor old, const sbgen_text *fixed)
{
    size_t start = 0, end = old.length, fixed_end = fixed->length;
    while (start < end && start < fixed_end && old.text[start] == fixed->bytes[start])
        start++;
    while (!starts_line(old.text, start))
        start--;
    while (end > start && fixed_end > start && old.text[end - 1] == fixed->bytes[fixed_end - 1])
        end--, fixed_end--;
    while (end < old.length && !starts_line(old.text, end))
        end++, fixed_end++;
    return json_pack("[{so ss%}]", "range", cursor_range(&old, start, end), "newText",
                     fixed->bytes + start, fixed_end - start);
}

/* NULL when there is nothing to fix. */
static json_t *fix_all_of(const Document *document)
{
    Cursor old = document_cursor(document);
    sbgen_text fixed;
    if (!document->report || sbgen_fix_text(&fixed, document->context, document->path, old.text,
                                            old.length, SBGEN_FIX_SAFE, NULL) != SBGEN_OK)
        return NULL;
    json_t *action = NULL;
    if (fixed.length != old.length || memcmp(fixed.bytes, old.text, old.length) != 0)
        action = action_of(document, FIX_ALL_KIND, json_string("Apply all of sbgen's safe fixes"),
                           edit_between(old, &fixed));
    sbgen_text_dispose(&fixed);
    return action;
}

/* Kinds form a hierarchy: "source" includes "source.fixAll". */
static bool is_wanted(const char *kind, json_t *only)
{
    for (size_t index = 0; index < json_array_size(only); index++) {
        const char *wanted = json_string_value(json_array_get(only, index));
        size_t length = wanted ? strlen(wanted) : 0;
        if (wanted && strncmp(kind, wanted, length) == 0 && strchr(".", kind[length]))
            return true;
    }
    return json_array_size(only) == 0;
}

json_t *findings_as_actions(const Document *document, size_t start, size_t end, json_t *only)
{
    Cursor cursor = document_cursor(document);
    while (!starts_line(cursor.text, start))
        start--;
    while (end < cursor.length && cursor.text[end] != '\n')
        end++;

    json_t *actions = json_array();
    size_t index = 0;
    for (const sbgen_finding *finding; (finding = next_finding(document, &index));)
        if (finding->edit_count && finding->range.start_offset <= end &&
            (finding->range.start_offset >= start || finding->range.end_offset > start) &&
            is_wanted(QUICK_FIX_KIND, only))
            json_array_append_new(actions, quick_fix_of(document, &cursor, finding));
    if (is_wanted(FIX_ALL_KIND, only))
        json_array_append_new(actions, fix_all_of(document));
    return actions;
}
