#include "convert/convert.h"

#include "convert/steps.h"
#include "job/option_groups.h"
#include "lint/edits.h"
#include "script/directive_word.h"

static void convert_items(ForeignJob *job)
{
    chunks_read(job);
    convert_settings(job);
    convert_dependencies(job);
    convert_layout(job);
    convert_memory(job);
    convert_gpus(job);
    convert_node_choice(job);
    convert_paths(job);
}

static bool adds_resources(const ForeignJob *job)
{
    static const OptionId counts[] = {OPT_NTASKS, OPT_NTASKS_PER_NODE, OPT_CPUS_PER_TASK, OPT_NONE};
    VEC_EACH (option, job->options)
        if (option->id == OPT_TIME || option->id == OPT_ARRAY ||
            options_have(memory_options, option->id) || options_have(gpu_options, option->id) ||
            (options_have(counts, option->id) && !str_is(option->value, "1")))
            return true;
    return false;
}

DirectiveConversion convert_directive(Arena *arena, const Scheduler *scheduler, Str words,
                                      const Request *stated, Release *release)
{
    ForeignJob job = {arena, release, scheduler, &isolated_host, .stated = stated};
    ForeignDirective directive = {0};
    if (words.len > CONVERT_MOST_ITEMS / 2)
        return (DirectiveConversion){0};
    directive_read(&job, &directive, words);
    convert_items(&job);
    item_not_needed(job_take(&job, NULL, MEANS_SHELL), SHEBANG_CHOOSES);

    DirectiveConversion result = {.option_count = job.options.count,
                                  .is_whole = true,
                                  .adds_resources = adds_resources(&job)};
    Buf text = buf_new(arena);
    VEC_EACH (option, job.options) {
        buf_puts(&text, text.len ? " " : "");
        directive_write(&text, option->id, option->value);
    }
    result.text = buf_str(&text);
    VEC_EACH (item, job.items) {
        result.is_whole &=
            (*item)->outcome == ITEM_CONVERTED || (*item)->outcome == ITEM_NOT_NEEDED;
        result.reason = (*item)->outcome == ITEM_NOT_NEEDED ? (*item)->reason : result.reason;
    }
    return result;
}

static bool has_foreign_directive(Str text)
{
    for (Str line; str_next_line(&text, &line);)
        if (scheduler_of_directive(str_trim(line)))
            return true;
    return false;
}

/* sbatch refuses a byte-order mark and CRLF, and a shell misreads them. In a file with no LF at
 * all, CR ends the lines. */
static Str with_unix_lines(Arena *arena, Str text)
{
    Buf plain = buf_new(arena);
    bool has_lf = str_has(text, '\n');
    for (Str rest = str_without_bom(text), part; rest.len;) {
        bool has_cr = str_cut(rest, '\r', &part, &rest);
        buf_add(&plain, part);
        if (has_cr && !str_starts(rest, "\n"))
            buf_char(&plain, has_lf ? '\r' : '\n');
    }
    return buf_str(&plain);
}

static Analysis analyse(Arena *arena, const Context *context, Str text, Release *release)
{
    const Header *header = header_read(arena, text, release);
    /* Only the #SBATCH lines, without what sbatch makes of the others. */
    Header *own = ARENA_COPY(arena, Header, *header);
    own->foreign = (ArgumentList){0};
    const Job *job = job_read(arena, own, &isolated_host, NULL, release);
    return (Analysis){.arena = arena,
                      .release = release,
                      .text = text,
                      .header = header,
                      .job = job,
                      .programs = context->site->programs};
}

/* A script with #SBATCH lines is Slurm's already, unless it needs the other lines. */
static bool is_finished(const ForeignJob *job)
{
    return job->has_sbatch_lines &&
           (request_has(job->stated, OPT_IGNORE_PBS) ||
            (!job->analysis->header->foreign.count && !adds_resources(job)));
}

/* The body is read in the language that the converted script runs in. */
static void read_body(ForeignJob *job)
{
    Header *header = ARENA_COPY(job->arena, Header, *job->analysis->header);
    header->interpreter = convert_interpreter(job);
    job->analysis->header = header;
    job->is_csh = language_of(header->interpreter) == LANGUAGE_CSH;
    job->body = analysis_body(job->analysis);
}

Conversion convert_script(Arena *arena, const Context *context, const Source *script,
                          Release *release)
{
    Conversion unchanged = {.text = script->text};
    Str text = with_unix_lines(arena, script->text);
    if (!has_foreign_directive(text))
        return unchanged;
    Analysis analysis = analyse(arena, context, text, release);
    ForeignJob job = {arena,
                      release,
                      directives_scheduler(&analysis),
                      &context->host,
                      context->site->cluster,
                      .stated = analysis.job->requests.items,
                      .has_sbatch_lines = analysis.header->directives.count,
                      .analysis = &analysis,
                      .lines = line_starts_of(arena, analysis.text)};
    if (!job.scheduler && job.has_sbatch_lines)
        return unchanged;
    if (!job.scheduler)
        arena_fail(arena, SBGEN_ERROR_INPUT,
                   "%s is not a job script, but writes one. Convert the script that it writes",
                   script->path);

    job_note(&job, SIZE_MAX, "converted from %s%s", job.scheduler->name,
             str_equal(text, script->text) ? "" : ", with Unix line ends and no byte-order mark");
    directives_read(&job);
    read_body(&job);
    convert_commands(&job);
    convert_items(&job);
    if (is_finished(&job))
        return unchanged;
    if (job.unreadable)
        arena_fail(
            arena, SBGEN_ERROR_INPUT,
            "%s:%zu: cannot read %.*s. Write a value that %s accepts, with no variable or placeholder",
            script->path, span_line_number(analysis.text, item_offset(job.unreadable)),
            STR_ARG(job.unreadable->text), job.scheduler->name);
    convert_variables(&job);
    convert_start_directory(&job);
    header_rewrite(&job);
    /* A variable may stand in an option that is removed, and text may be read twice. */
    return (Conversion){job.scheduler, edits_apply_outermost(arena, text, job.edits),
                        job_notes(&job), job.vram_mib};
}
