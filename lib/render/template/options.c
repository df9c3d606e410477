/* What a template adds to the header. */
#include "base/number.h"
#include "base/system/file.h"
#include "base/text/span.h"
#include "render/sheet/sheet.h"
#include "render/template/variables.h"
#include "slurm/values/array.h"

enum {
    LIST_LIMIT_BYTES = 256 * 1024 * 1024
};

/* How many lines of the text templates/array.sh.j2 counts: those with more than separators. */
static int64_t lines_counted(Str text)
{
    int64_t count = 0;
    bool is_counted = false;
    for (size_t i = 0; i < text.len; i++) {
        char c = text.ptr[i];
        bool counts = !is_space(c) && c != ',' && c != ';';
        count += counts && !is_counted;
        is_counted = counts || (is_counted && c != '\n' && c != '\r');
    }
    return count;
}

typedef struct {
    Sheet sheet;
    Str text;
    bool is_missing;
    HeadingResult heading;
} List;

static void read_as_sheet(Arena *arena, void *argument)
{
    (void)arena;
    List *list = argument;
    list->heading = sheet_read(&list->sheet, list->text, &(StrList){0});
}

/* A file that is not named like a table is one only if it plainly starts with several names. */
static bool read_as_table(Arena *arena, List *list)
{
    Str extension = extension_of(str_of(list->sheet.path));
    if (!str_is_nocase(extension, ".csv") && !str_is_nocase(extension, ".tsv"))
        return arena_attempt(arena, read_as_sheet, list, NULL) && list->heading == HEADING_FOUND &&
               list->sheet.heading.filled > 1 && list->sheet.heading.text.ptr == list->text.ptr;
    read_as_sheet(arena, list);
    if (list->heading == HEADING_IN_DOUBT || list->is_missing)
        arena_fail(arena, SBGEN_ERROR_REFUSED,
                   "sbgen cannot tell whether %s starts with a heading. Give --set skip=1 if it "
                   "does, and --set skip=0 if not",
                   list->sheet.path);
    return true;
}

/* An index for each row of data. Returns how many lines come before the first. */
static int64_t index_rows(Arena *arena, List *list, JobArray *array)
{
    int64_t skip = 0, line = 0;
    size_t done = 0;
    VEC_EACH (row, list->sheet.rows) {
        if (str_has(row->text, '\n') || str_has(row->text, '\r'))
            sheet_fail(&list->sheet, row,
                       "this row has a line break inside quotes, but each item must be one line. "
                       "--samples can read it");
        Span span = span_of(list->text, row->text);
        line += lines_counted(str_slice(list->text, done, span.end));
        done = span.end;
        skip = array->ranges.count ? skip : line - 1;
        if (array->ranges.count && VEC_LAST(array->ranges)->last + 1 >= line - skip)
            VEC_LAST(array->ranges)->last = line - skip;
        else
            VEC_PUSH(arena, array->ranges, (IndexRange){line - skip, line - skip, 1});
    }
    return skip;
}

/* Only a template with the parameter `skip` skips anything. */
static JobArray index_items(Arena *arena, List *list, const json_t *parameter, JobBody *body,
                            StrList *notes)
{
    JobArray array = {0};
    int64_t skip = 0;
    if (json_str(parameter).len && !str_to_number(json_str(parameter), &skip))
        arena_fail(arena, SBGEN_ERROR_USAGE, "skip must be a number of lines, such as 1");
    if (!parameter || json_str(parameter).len || !read_as_table(arena, list)) {
        int64_t items = lines_counted(list->text) - skip;
        if (items > 0)
            VEC_PUSH(arena, array.ranges, (IndexRange){1, items, 1});
        return array;
    }
    skip = index_rows(arena, list, &array);
    VEC_PUSH(arena, body->parameters, (NamedValue){STR("skip"), str_of_number(arena, skip)});
    if (list->heading == HEADING_FOUND)
        sheet_note(&list->sheet, &list->sheet.heading,
                   "skipped this heading. To run it too, give --set skip=0");
    VEC_APPEND(arena, *notes, list->sheet.notes);
    return array;
}

/* The value of --array: an index for each item of the list. Empty where the user gave one. */
static Str array_over_list(Arena *arena, const JobTemplate *template, const json_t *parameters,
                           JobBody *body, StrList *notes)
{
    const json_t *name = json_object_get(parameters, str_cstring(arena, template->array_over));
    if (!name)
        arena_fail(arena, SBGEN_ERROR_INPUT, "%s: array-over names no parameter of the template",
                   template->path);
    Str folder = request_text(body->request, OPT_CHDIR);
    const char *path = folder.len ? path_join(arena, str_cstring(arena, folder), json_str(name))
                                  : str_cstring(arena, json_str(name));
    bool has_array = request_has(body->request, OPT_ARRAY),
         exists = file_kind(path) == FILE_REGULAR;
    if (!exists && !has_array)
        arena_fail(arena, SBGEN_ERROR_IO,
                   "the array needs the number of lines of %s, which is not a file here. If it "
                   "will be made later, give --array=1-N",
                   path);
    Str text = exists ? file_read(arena, path, LIST_LIMIT_BYTES) : STR("");
    sheet_require_text(arena, path, text);
    List list = {{.arena = arena, .path = path}, str_without_bom(text), !exists, HEADING_ABSENT};
    JobArray array = index_items(arena, &list, json_object_get(parameters, "skip"), body, notes);
    if (!array.ranges.count && !has_array)
        arena_fail(arena, SBGEN_ERROR_REFUSED, "%s has no items, so the array would have no tasks",
                   path);
    return has_array ? (Str){0} : array_print(arena, &array);
}

NamedValueList job_template_options(Arena *arena, const JobTemplate *template, JobBody *body,
                                    StrList *notes)
{
    const json_t *parameters = template_parameters(arena, template, body);
    NamedValueList options = {0};
    VEC_APPEND(arena, options, template->options);
    Str array = template->array_over.len ? array_over_list(arena, template, parameters, body, notes)
                                         : (Str){0};
    if (array.len)
        VEC_PUSH(arena, options, (NamedValue){STR("array"), array});
    return options;
}
