/* Filling in a queue template as RELION would, for a range of jobs. */
#include "base/number.h"
#include "lane/model.h"

const char *const relion_tokens[] = {"command", "mpinodes",  "threads", "cores", "name", "outfile",
                                     "errfile", "dedicated", "nodes",   "queue", NULL};

#define MARK "XXX"
#define JOB_FOLDER "Refine3D/job042/"

enum {
    LONGEST_TOKEN = 24
};

static const LaneJob samples[] = {
    {SAMPLE_USUAL, STR_INIT("a job with 3 MPI ranks of 4 threads"), .ranks = 3, .threads = 4},
    {SAMPLE_USUAL, STR_INIT("a job with 1 process of 1 thread"), .ranks = 1, .threads = 1},
    {SAMPLE_LARGE, STR_INIT("a job with 9 MPI ranks of 2 threads"), .ranks = 9, .threads = 2},
};

/* The next XXXnameXXX, or the empty text at the end. */
static Str next_token(Str text)
{
    while ((text = str_from(text, str_find(text, MARK))).len) {
        Str inside = str_slice(text, strlen(MARK), LONGEST_TOKEN);
        size_t length = str_find(inside, MARK);
        if (length && length < inside.len && inside.ptr[0] != 'X' &&
            str_name_length(inside) >= length)
            return str_slice(text, 0, length + 2 * strlen(MARK));
        text = str_from(text, 1);
    }
    return text;
}

static Str name_of(Str token)
{
    return str_slice(token, strlen(MARK), token.len - strlen(MARK));
}

/* Empty for what the user types in, and for what RELION does not know. */
static Str value_of(Arena *arena, const LaneJob *job, Str name)
{
    if (str_is(name, "command"))
        return str_format(arena, "relion_refine%s --o " JOB_FOLDER "run --j %" PRId64,
                          job->ranks > 1 ? "_mpi" : "", job->threads);
    if (str_is(name, "mpinodes") || str_is(name, "threads") || str_is(name, "cores"))
        return str_of_number(arena, (str_is(name, "threads") ? 1 : job->ranks) *
                                        (str_is(name, "mpinodes") ? 1 : job->threads));
    if (str_is(name, "outfile") || str_is(name, "errfile"))
        return str_format(arena, JOB_FOLDER "run.%.3s", name.ptr);
    return str_is(name, "name") ? STR(JOB_FOLDER) : STR("");
}

static void add_piece(LaneJob *job, Buf *script, Str text, Span origin, bool copied)
{
    JinjaPiece piece = {{script->len, script->len + text.len}, origin, copied};
    VEC_PUSH(script->arena, job->output.pieces, piece);
    buf_add(script, text);
}

static void fill_in(Arena *arena, const Lane *lane, LaneJob *job)
{
    Buf script = buf_new(arena);
    for (Str rest = lane->text; rest.len;) {
        Str token = next_token(rest), plain = str_slice(rest, 0, span_of(rest, token).start);
        add_piece(job, &script, plain, span_of(lane->text, plain), true);
        if (!token.len)
            break;
        Str value = value_of(arena, job, name_of(token));
        add_piece(job, &script, value.len ? value : STR("2"), span_of(lane->text, token), false);
        if (!value.len)
            VEC_PUSH(arena, job->unknown, VEC_LAST(job->output.pieces)->output);
        rest = str_from(rest, plain.len + token.len);
    }
    job->output.text = buf_str(&script);
}

void lane_read_relion(Arena *arena, Lane *lane)
{
    for (Str rest = lane->text, token; (token = next_token(rest)).len;) {
        Str name = name_of(token), after_extra = name;
        int64_t number;
        if (str_is(name, "command"))
            VEC_PUSH(arena, lane->commands, span_of(lane->text, token));
        if (!str_is_any(name, relion_tokens) &&
            !(str_take(&after_extra, "extra") && str_to_number(after_extra, &number)))
            VEC_PUSH(arena, lane->unknown_tokens, token);
        rest = str_from(rest, span_of(rest, token).end);
    }
    for (size_t i = 0; i < COUNT_OF(samples); i++) {
        VEC_PUSH(arena, lane->jobs, samples[i]);
        fill_in(arena, lane, VEC_LAST(lane->jobs));
    }
}
