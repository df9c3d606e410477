/* How the rules report on the files. */
#include "rules/configuration/files.h"

enum {
    HOSTS_SHOWN_BYTES = 80,
    FINDINGS_COMPARED = 64,
};

const char *hosts_text(Arena *arena, const Hostlist *hosts)
{
    Hostlist shown = *hosts;
    shown.count = shown.count < HOSTS_SHOWN_BYTES ? shown.count : HOSTS_SHOWN_BYTES;
    Str text = hostlist_format(arena, &shown);
    return str_format(arena, "%.*s%s", STR_ARG(str_slice(text, 0, HOSTS_SHOWN_BYTES)),
                      text.len > HOSTS_SHOWN_BYTES ? "..." : "")
        .ptr;
}

static bool is_repeat(const FindingList *findings, const Finding *finding)
{
    for (size_t back = 2; back <= findings->count && back <= FINDINGS_COMPARED; back++) {
        const Finding *earlier = findings->items[findings->count - back];
        if (earlier->rule == finding->rule && earlier->source == finding->source &&
            earlier->span.start == finding->span.start)
            return true;
    }
    return false;
}

static size_t source_index(const SlurmFiles *files, const ConfFile *file)
{
    size_t index = 0;
    while (strcmp(files->sources.items[index]->path, file->path) != 0)
        index++;
    return index;
}

const char *place_text(const Lint *lint, const ConfFile *file, Span span)
{
    const LineStarts *starts = &lint->slurm_files->lines[source_index(lint->slurm_files, file)];
    return str_format(lint->arena, "%s:%zu", file->path, line_starts_find(starts, span.start)).ptr;
}

Finding *report_span(Lint *lint, const ConfFile *file, Span span, Str message)
{
    lint->source = lint->slurm_files->sources.items[source_index(lint->slurm_files, file)];
    lint->text = lint->source->text;
    Finding *finding = lint_report(lint, span, "%.*s", STR_ARG(message));
    lint->findings.count -= is_repeat(&lint->findings, finding);
    return finding;
}

Finding *report_item(Lint *lint, Item item, const char *format, ...)
{
    Buf message = buf_new(lint->arena);
    va_list arguments;
    va_start(arguments, format);
    buf_vformat(&message, format, arguments);
    va_end(arguments);
    Span span = {item.entry->key_span.start, item.entry->value_span.end};
    return report_span(lint, item.line->file, span, buf_str(&message));
}
