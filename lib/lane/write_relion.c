/* A RELION queue template: a normalised sample job, with tokens for what the user gives in the
 * Running tab. */
#include "job/normalise/counts.h"
#include "lane/write.h"
#include "slurm/values/memory.h"

static const OptionId decided_by_relion[] = {
    OPT_NODES,        OPT_NTASKS,        OPT_NTASKS_PER_NODE, OPT_NTASKS_PER_GPU, OPT_CPUS_PER_TASK,
    OPT_CPUS_PER_GPU, OPT_GPUS_PER_TASK, OPT_OUTPUT,          OPT_ERROR,          OPT_ARRAY,
    OPT_NONE};

/* RELION shares out the GPUs itself, so its ranks lie on one node and each sees them all. The
 * sample has three ranks of four threads; with GPUs, one task stands for the three. */
static Draft sample_job(const LaneWriter *writer)
{
    Request request = lane_base_request(writer, decided_by_relion);
    bool has_gpus = request_asks_for_gpus(&request) || writer->layer.vram_mib;
    lane_suggest(writer, &request, OPT_JOB_NAME, STR("XXXnameXXX"));
    lane_suggest(writer, &request, OPT_OUTPUT, STR("XXXoutfileXXX"));
    lane_suggest(writer, &request, OPT_ERROR, STR("XXXerrfileXXX"));
    lane_suggest(writer, &request, OPT_OPEN_MODE, STR("append"));
    lane_suggest(writer, &request, OPT_CPUS_PER_TASK, has_gpus ? STR("12") : STR("4"));
    lane_suggest(writer, &request, has_gpus ? OPT_NODES : OPT_NTASKS,
                 has_gpus ? STR("1") : STR("3"));
    Layout layout = has_gpus ? LAYOUT_TASK_PER_NODE : LAYOUT_RANKS_THREADS;
    Draft draft = lane_normalise(job_spec_draft(writer->spec, &request, layout), has_gpus);
    if (request_has(&draft.request, OPT_GPUS_PER_TASK) ||
        !request_has(&draft.request, OPT_CPUS_PER_TASK))
        draft_refuse(&draft,
                     "RELION's ranks need --cpus-per-task, and must share their GPUs. This site "
                     "does not allow the options for that");
    if (has_gpus && !request_has(&draft.request, OPT_NODES)) { /* equal counts mean one node too */
        lane_suggest(writer, &draft.request, OPT_NTASKS, STR("1"));
        lane_suggest(writer, &draft.request, OPT_NTASKS_PER_NODE, STR("1"));
    }
    return draft;
}

/* In the order of XXXextra1XXX and its successors. */
typedef enum {
    EXTRA_TIME,
    EXTRA_GPUS,
    EXTRA_MEMORY,
    EXTRA_COUNT,
} Extra;

typedef struct {
    const char *label;
    Str value; /* that the field starts with */
} ExtraField;

/* Every field needs a directive, also where the sample job can do without. */
static void state_every_field(Draft *draft, ExtraField *fields)
{
    Str partition = draft_partition_names(draft);
    Fit fit = draft_fit(draft);
    if (draft_accepts(draft, OPT_PARTITION))
        draft_set(draft, SBGEN_FIX_SAFE, OPT_PARTITION,
                  partition.len ? partition : STR("PARTITION"), (Str){0});
    if (!request_names_memory(&draft->request) && draft_accepts(draft, OPT_MEM)) {
        int64_t mib = fit.placed ? fit.allocation.placements.items->memory_mib : 0;
        draft_set(draft, SBGEN_FIX_SAFE, OPT_MEM,
                  mib ? memory_print(draft->arena, mib) : STR("32G"), (Str){0});
    }
    bool may_have_gpus = !draft->cluster || str_list_has(&draft->cluster->gres_types, STR("gpu"));
    if (!request_asks_for_gpus(&draft->request) && may_have_gpus &&
        draft_accepts(draft, OPT_GRES)) {
        draft_set_gpus(draft, SBGEN_FIX_SAFE, OPT_GRES, (Str){0}, 1, (Str){0});
        fields[EXTRA_GPUS].value = STR("0");
    }
}

static Str extra_token(Arena *arena, ExtraField *fields, Extra extra, const char *label, Str value)
{
    fields[extra] = (ExtraField){label, fields[extra].value.len ? fields[extra].value : value};
    return str_format(arena, "XXXextra%dXXX", extra + 1);
}

/* The option's value in the template; empty where it is the same for every job. */
static Str varying_value(Arena *arena, const Setting *setting, ExtraField *fields)
{
    OptionId id = setting->argument->option->id;
    Str value = setting->argument->value;
    if (id == OPT_NTASKS || id == OPT_NTASKS_PER_NODE)
        return STR("XXXmpinodesXXX");
    if (id == OPT_CPUS_PER_TASK)
        return STR("XXXthreadsXXX");
    if (id == OPT_PARTITION)
        return STR("XXXqueueXXX");
    if (id == OPT_TIME)
        return extra_token(arena, fields, EXTRA_TIME, "Time limit", value);
    if (options_have(memory_options, id))
        return extra_token(arena, fields, EXTRA_MEMORY,
                           id == OPT_MEM           ? "Memory per node"
                           : id == OPT_MEM_PER_CPU ? "Memory per CPU"
                                                   : "Memory per GPU",
                           value);
    AroundCount gpus = lane_around_gpu_count(arena, setting);
    if (!options_have(gpu_options, id) || (id == OPT_GRES && !gpus.before.len))
        return (Str){0};
    Str token = extra_token(arena, fields, EXTRA_GPUS, "GPUs per node",
                            str_of_number(arena, setting->number));
    return str_format(arena, "%.*s%s%.*s", STR_ARG(gpus.before), token.ptr, STR_ARG(gpus.after));
}

/* Without these, RELION shows no such fields and leaves their tokens in the script. */
static void write_settings(Buf *script, const Draft *draft, const ExtraField *fields)
{
    buf_format(script,
               "# Before you start RELION, run these lines, without their #:\n"
               "# export RELION_QSUB_EXTRA_COUNT=%d RELION_QUEUE_NAME=",
               EXTRA_COUNT);
    buf_shell_word(script, draft_partition_names(draft));
    for (int i = 0; i < EXTRA_COUNT; i++) {
        buf_format(script,
                   "\n# export RELION_QSUB_EXTRA%d='%s' RELION_QSUB_EXTRA%d_DEFAULT=", i + 1,
                   fields[i].label ? fields[i].label : "(not used)", i + 1);
        buf_shell_word(script, fields[i].value);
    }
    buf_puts(script, "\n\n");
}

void lane_write_relion(LaneWriter *writer)
{
    Arena *arena = writer->arena;
    Draft draft = sample_job(writer);
    ExtraField fields[EXTRA_COUNT] = {0};
    state_every_field(&draft, fields);
    Buf script = buf_new(arena);
    buf_puts(&script, "#!/bin/bash\n");
    StrList lines = lane_directives(writer, &draft);
    VEC_EACH (line, lines) {
        const Setting *setting = draft.request.settings[lane_directive_option(*line)];
        Str value = setting ? varying_value(arena, setting, fields) : (Str){0};
        buf_add(&script, value.len ? str_slice(*line, 0, str_index(*line, '=') + 1) : *line);
        buf_format(&script, "%.*s\n", STR_ARG(value));
    }
    buf_char(&script, '\n');
    write_settings(&script, &draft, fields);
    buf_add(&script, lane_body(writer, &draft));
    VEC_PUSH(arena, writer->result.files, (Source){"relion_slurm.sh", buf_str(&script)});
    VEC_PUSH(arena, writer->result.notes,
             STR("before you start RELION, run the export lines in this file's comment. Also set "
                 "RELION_QSUB_TEMPLATE to the file's path, and RELION_QSUB_COMMAND to sbatch or "
                 "'sbgen submit'"));
}
