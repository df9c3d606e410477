/* Linting one rendered job, saying nothing of the values that only stand in for a user's. */
#include "lane/model.h"

bool spans_touch(const Span *spans, size_t count, Span span)
{
    size_t at;
    BISECT(at, count, spans[at].end <= span.start);
    return at < count && spans[at].start < span.end;
}

const JinjaPiece *lane_tag_within(const LaneJob *job, Span span)
{
    const JinjaPiece *piece = jinja_piece_at(&job->output, span.start ? span.start - 1 : 0);
    for (; piece && piece <= VEC_LAST(job->output.pieces) && piece->output.start <= span.end;
         piece++)
        if (!piece->copied && (piece->output.end > span.start || piece->output.start == span.start))
            return piece;
    return NULL;
}

Str line_around(Str text, size_t offset, Span *line)
{
    if (offset < line->start || offset >= line->end)
        *line = span_line(text, offset);
    return span_text(text, *line);
}

bool lane_is_unknown(const LaneJob *job, Span span)
{
    return spans_touch(job->unknown.items, job->unknown.count, span);
}

static void blank(char *text, Span span)
{
    memset(text + span.start, ' ', span.end - span.start);
}

/* Blanks each option that holds a stand-in, and gives it on the command line as an opaque word. */
static Str hide_unknown(Arena *arena, const LaneJob *job, WordList *command_line)
{
    Str original = job->output.text;
    char *text = arena_grow(arena, original.ptr, original.len + 1, original.len + 1);
    VEC_EACH (component, job->header->components)
        VEC_EACH (argument, component->arguments) {
            if (!lane_is_unknown(job, argument->span) ||
                (!argument->option && str_starts(argument->name, "-") &&
                 !lane_is_unknown(job, argument->name_span)))
                continue;
            blank(text, argument->span);
            if (argument->option) {
                Word word = {.text = str_format(arena, "--%.*s=?", STR_ARG(argument->option->name)),
                             .span = argument->span,
                             .opaque = true};
                VEC_PUSH(arena, *command_line, word);
            }
        }
    Str hidden = {text, original.len};
    VEC_EACH (directive, job->header->directives)
        if (lane_is_unknown(job, directive->line) &&
            str_is(str_trim(str_slice(hidden, directive->line.start, directive->read)), "#SBATCH"))
            blank(text, (Span){directive->line.start + 1, directive->line.end});
    return hidden;
}

void lane_job_lint(Arena *arena, const Context *context, const char *path, LaneJob *job)
{
    Release *release = ARENA_COPY(arena, Release, release_of(context->release));
    job->header = header_read(arena, job->output.text, release);

    /* The tool submits the job from its own environment and folders, not from the user's. */
    Context *theirs = ARENA_COPY(arena, Context, *context);
    theirs->host = isolated_host;
    theirs->command_line = (WordList){0};
    Source *source =
        ARENA_COPY(arena, Source, {path, hide_unknown(arena, job, &theirs->command_line)});
    VEC_APPEND(arena, theirs->command_line, context->command_line);

    job->script = ARENA_NEW(arena, Lint);
    *job->script = (Lint){.arena = arena, .context = theirs, .release = release, .source = source};
    lint_read_job(job->script);
    FileReport report =
        lint_run((Lint){.arena = arena, .context = theirs, .source = source}, SCOPE_SCRIPT);
    VEC_EACH (finding, report.findings)
        if (!lane_is_unknown(job, (*finding)->span))
            VEC_PUSH(arena, job->findings, *finding);
}
