#include "lint/suppression.h"

#include "base/memory/map.h"
#include "lint/registry.h"

/* What follows "# sbgen:" on the line; false when it has no such comment. */
static bool find_comment(Str line, Str *before, Str *command)
{
    size_t at = str_find(line, "sbgen:");
    *before = str_trim(str_slice(line, 0, at));
    *command = str_trim(str_from(line, at + strlen("sbgen:")));
    if (at == line.len || !str_ends(*before, "#"))
        return false;
    before->len--;
    return str_starts_nocase(*command, "ignore") || str_starts_nocase(*command, "disable");
}

static void read_names(Arena *arena, Suppressions *found, Str list, Span reach)
{
    for (bool more = true; more;) {
        list = str_trim(list);
        Str name = str_take_until(&list, ", \t\n\v\f\r");
        if (name.len)
            VEC_PUSH(arena, found->names, (Suppression){name, reach});
        list = str_trim(list);
        more = str_take(&list, ",");
    }
}

static void read_command(Arena *arena, Suppressions *found, Str text, Str command, Span reach)
{
    Str key, list;
    str_cut(command, '=', &key, &list);
    key = str_trim(key);
    if (list.len && str_is_nocase(key, "ignore"))
        read_names(arena, found, list, reach);
    else if (list.len && str_is_nocase(key, "ignore-file"))
        read_names(arena, found, list, (Span){0, SIZE_MAX});
    else
        VEC_PUSH(arena, found->malformed, span_of(text, command));
}

/* Colons are rare, so this is far quicker than a search for the word. */
static bool mentions_sbgen(Str text)
{
    for (Str before; str_cut(text, ':', &before, &text);)
        if (str_ends(before, "sbgen"))
            return true;
    return false;
}

Suppressions suppressions_read(Arena *arena, Str text)
{
    Suppressions found = {0};
    if (!mentions_sbgen(text))
        return found;
    size_t waiting = 0; /* the first name whose line has not ended yet */
    size_t start = 0;   /* of the line, which backslashes may continue */
    for (Str rest = text, line, before, command; str_next_line(&rest, &line);) {
        bool has_comment = find_comment(line, &before, &command);
        if (has_comment)
            read_command(arena, &found, text, command, (Span){start, 0});
        if ((has_comment && before.len == 0) || str_ends(line, "\\"))
            continue;
        size_t end = text.len - rest.len;
        for (; waiting < found.names.count; waiting++)
            if (found.names.items[waiting].reach.end == 0)
                found.names.items[waiting].reach.end = end;
        start = end;
    }
    return found;
}

/* The reaches of one name, in the order of their places. */
typedef struct {
    VEC(Span) lines;
    size_t next;
    bool whole_file;
} Reaches;

/* Offsets must not fall from one call to the next. */
static bool is_silenced(const Map *by_name, const char *name, size_t offset)
{
    Reaches *reaches = map_get(by_name, str_of(name));
    if (!reaches)
        return false;
    while (reaches->next < reaches->lines.count &&
           reaches->lines.items[reaches->next].end <= offset)
        reaches->next++;
    return reaches->whole_file || (reaches->next < reaches->lines.count &&
                                   reaches->lines.items[reaches->next].start <= offset);
}

void suppressions_apply(Arena *arena, FileReport *file)
{
    if (file->findings.count == 0)
        return;
    Suppressions found = suppressions_read(arena, file->source->text);
    Map by_name = {0};
    VEC_EACH (suppression, found.names) {
        Reaches *reaches = map_ensure(arena, &by_name, suppression->name, sizeof *reaches);
        if (suppression->reach.end == SIZE_MAX)
            reaches->whole_file = true;
        else
            VEC_PUSH(arena, reaches->lines, suppression->reach);
    }
    if (by_name.count == 0)
        return;
    VEC_KEEP(
        finding, file->findings,
        !is_silenced(&by_name, (*finding)->rule->name, (*finding)->span.start) &&
            !is_silenced(&by_name, subject_of((*finding)->rule)->name, (*finding)->span.start));
}
