/* Writing what became of each directive in its place. */
#include "convert/steps.h"
#include "script/directive_word.h"
#include "script/foreign.h"

static void write_line(Buf *lines, const char *opening, Str text)
{
    buf_puts(lines, lines->len ? "\n" : "");
    buf_puts(lines, opening);
    buf_add(lines, text);
}

/* The options that stand for a directive; for NULL, those that have no place in the header. */
static void write_options(const ForeignJob *job, Buf *lines, const ForeignDirective *directive)
{
    VEC_EACH (option, job->options) {
        const ForeignDirective *own = option->source ? option->source->directive : NULL;
        if ((own && own->is_in_header ? own : NULL) != directive)
            continue;
        write_line(lines, "#SBATCH ", (Str){0});
        directive_write(lines, option->id, option->value);
    }
}

static void write_item(ForeignJob *job, Buf *lines, const Item *item, StrList *not_needed)
{
    if (item->outcome == ITEM_NOT_NEEDED) {
        write_line(lines, "# Not needed: ", item->text);
        buf_format(lines, " (%.*s)", STR_ARG(item->reason));
        if (not_needed->count < CONVERT_MOST_NOTES)
            VEC_PUSH(job->arena, *not_needed, item->text);
    } else if (item->outcome != ITEM_CONVERTED) {
        write_line(lines, NOT_CONVERTED, item->text);
        job_note(job, item_offset(item), "%.*s is not converted, and stays as a comment. %.*s",
                 STR_ARG(item->text), STR_ARG(item_reason(item)));
    }
}

static void rewrite(ForeignJob *job, const ForeignDirective *directive, StrList *not_needed)
{
    Buf lines = buf_new(job->arena);
    write_options(job, &lines, directive);
    VEC_EACH (item, directive->items)
        write_item(job, &lines, *item, not_needed);
    if (!lines.len && directive->items.count)
        write_line(&lines, "# Converted in another line: ", directive->items.items[0]->text);
    if (!lines.len)
        buf_char(&lines, '#');
    /* Its own comment stays on its first line. */
    Str all = buf_str(&lines), comment = directive->comment;
    size_t end = str_index(all, '\n');
    job_edit(job, directive->span,
             str_format(job->arena, "%.*s%s%.*s%.*s", STR_ARG(str_slice(all, 0, end)),
                        comment.len ? "  " : "", STR_ARG(comment), STR_ARG(str_from(all, end))));
}

/* sbatch reads #PBS and #BSUB lines anywhere, even in a here-document. */
static void switch_off_other_lines(ForeignJob *job)
{
    Str text = job->analysis->text;
    size_t next = 0;
    bool is_reported = false, is_read = false;
    for (Str rest = text, line; str_next_line(&rest, &line);) {
        size_t offset = span_of(text, line).start;
        while (next < job->directives.count && job->directives.items[next]->span.end < offset)
            next++;
        if (next < job->directives.count && job->directives.items[next]->span.start <= offset)
            continue;
        is_read |= is_foreign_directive(line);
        const Scheduler *scheduler = scheduler_of_directive(str_trim(line));
        if (scheduler && !is_reported)
            job_note(job, offset,
                     scheduler == job->scheduler
                         ? "the %s lines of the script that is written here are not converted"
                         : "the lines for %s are not converted",
                     scheduler->name);
        is_reported |= scheduler != NULL;
    }
    if (is_read)
        job_set(job, NULL, OPT_IGNORE_PBS, (Str){0});
}

/* The end of the header's last directive, of either kind; else of the #! line, or 0. */
static size_t end_of_directives(const ForeignJob *job)
{
    const Header *header = job->analysis->header;
    size_t end = str_starts(job->analysis->text, "#!") ? span_line(job->analysis->text, 0).end : 0;
    if (header->directives.count)
        end = VEC_LAST(header->directives)->line.end;
    VEC_EACH (directive, job->directives)
        if ((*directive)->is_in_header && (*directive)->span.end > end)
            end = (*directive)->span.end;
    return end;
}

void header_rewrite(ForeignJob *job)
{
    StrList not_needed = {0};
    switch_off_other_lines(job);
    VEC_EACH (directive, job->directives)
        rewrite(job, *directive, &not_needed);
    job_note_list(job, "not needed in Slurm: ", &not_needed, "");

    Buf lines = buf_new(job->arena);
    write_options(job, &lines, NULL);
    if (job->preamble.count)
        buf_format(&lines, "%s\n# What %s sets up for a job.", lines.len ? "\n" : "",
                   job->scheduler->name);
    VEC_EACH (line, job->preamble)
        write_line(&lines, "", *line);
    size_t end = end_of_directives(job);
    if (lines.len)
        job_edit(job, (Span){end, end},
                 str_format(job->arena, "%s%s%s", end ? "\n" : "", buf_str(&lines).ptr,
                            end ? "" : "\n"));
}
