#include "render/spec/new_job.h"

#include "job/normalise/counts.h"
#include "render/command/intent.h"
#include "render/command/resources.h"
#include "render/spec/long_job.h"
#include "render/sweep/packing.h"
#include "render/sweep/placeholders.h"
#include "render/template/file.h"

static const JobTemplate *choose_templates(const JobSpec *spec, SpecLayer *layer)
{
    Arena *arena = spec->arena;
    StrList folders = template_folders(arena, spec->context);
    JobTemplateList layers = {0};
    const JobTemplate *launch = job_templates_named(arena, &folders, &layer->templates, &layers);
    if (!launch) {
        Str before = command_split_off_preparation(arena, &layer->body);
        if (layers.count)
            layer->body.before_command = before;
        else if (before.len)
            VEC_PUSH(arena, layer->body.setup, before);
        launch = job_template_for_command(arena, &folders, &layer->body);
    }
    return job_template_combine(arena, launch, layers);
}

/* The tasks that were asked for, of which a launcher's template keeps only one on each node. */
static int64_t tasks_per_node(const Request *request)
{
    Counts counts = counts_stated(request);
    return counts.tasks ? number_divide_up(counts.tasks, number_max(counts.nodes, 1))
                        : counts.tasks_per_node;
}

/* A job of a pipeline takes from the top level only what it uses. */
static void drop_unused_shared(const JobSpec *spec, SpecLayer *layer)
{
    StrList names = placeholders_of(spec->arena, &layer->body);
    SweepFields kept = {0};
    VEC_EACH (field, layer->swept) {
        bool is_own = false;
        VEC_EACH (own, spec->loaded.swept)
            is_own |= str_equal(own->name, field->name);
        if (is_own || str_list_has(&names, field->name))
            VEC_PUSH(spec->arena, kept, *field);
    }
    layer->swept = kept;
}

static Sweep *make_sweep(const JobSpec *spec, ResolvedSpec *resolved)
{
    Arena *arena = spec->arena;
    SpecLayer *layer = &resolved->layer;
    if (spec->is_stage && layer->swept.count)
        drop_unused_shared(spec, layer);
    SweepSheet sheet = {layer->sheet, spec->is_stage && !spec->loaded.sheet, spec->scratch};
    Sweep *sweep =
        !layer->swept.count && !layer->sheet
            ? NULL
            : sweep_make(arena, &layer->swept, sheet, &layer->body, &resolved->own_notes);
    if (sweep && resolved->template->array_over.len)
        arena_fail(arena, SBGEN_ERROR_USAGE,
                   "a sweep is an array already. Leave out the template array, and give its list "
                   "to --samples");
    if (!sweep && (spec->is_stage ? spec->loaded.throttle : layer->throttle))
        arena_fail(arena, SBGEN_ERROR_USAGE,
                   "only a sweep can have --array=%%N. Give the indices too, as in "
                   "--array=1-100%%%" PRId64,
                   layer->throttle);
    return sweep;
}

void new_job_resolve(const JobSpec *spec, ResolvedSpec *resolved)
{
    Arena *arena = spec->arena;
    JobBody *body = &resolved->layer.body;
    body->request = &spec->asked;
    body->cluster = job_spec_draft(spec, &spec->asked, LAYOUT_ANY).cluster;
    command_require_program(arena, body);
    const JobTemplate *template = resolved->template = choose_templates(spec, &resolved->layer);
    if (template->array_over.len && spec->context->host.untrusted)
        arena_fail(arena, SBGEN_ERROR_USAGE,
                   "this template reads a file, so it is not allowed here. Use a sweep");
    Sweep *sweep = make_sweep(spec, resolved);
    body->sweep = sweep;
    NamedValueList defaults = job_template_options(arena, template, body, &resolved->own_notes);
    Request request = job_spec_request(spec, &defaults);
    Draft draft = job_spec_draft(spec, &request, template->layout);
    if (template->array_over.len && draft.cluster &&
        request_number(&request, OPT_ARRAY, 0) >= draft.cluster->max_array_size)
        draft.last_resort =
            STR("or give the list to --samples, which runs several rows in each task");
    JobBody largest = sweep ? sweep_largest(arena, sweep, *body) : *body;
    command_add_resources(&draft, &largest);
    body->workers_per_node = tasks_per_node(&draft.request);
    resolved->draft = sweep ? normalise_sweep(draft, spec, resolved, sweep)
                            : normalise_long_job(draft, template, body);
    body->request = &resolved->draft.request;
    if (template->layout == LAYOUT_TASK_PER_NODE && !request_asks_for_gpus(body->request) &&
        !request_has(&request, OPT_GPUS) && (!body->cluster || body->cluster->gres_types.count))
        VEC_PUSH(arena, resolved->own_notes,
                 STR("the job has no GPUs, so the workers run on CPUs. For GPUs, give --gpus"));
    if ((template->layout == LAYOUT_RANKS || template->layout == LAYOUT_RANKS_THREADS) &&
        !tasks_per_node(&draft.request) && draft_shape(&resolved->draft).tasks.most == 1)
        VEC_PUSH(arena, resolved->own_notes,
                 STR("the MPI program gets one rank. For more, give -n"));
}
