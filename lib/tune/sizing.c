#include "tune/sizing.h"

#include "job/fit/node.h"
#include "job/normalise/candidate.h"
#include "job/normalise/counts.h"
#include "lint/directive_edit.h"
#include "slurm/values/memory.h"

Sizing *sizing_open(Arena *arena, const Context *context, const Source *source)
{
    Context *submitting = ARENA_COPY(arena, Context, *context);
    submitting->is_submitting = true;
    Sizing *sizing = ARENA_COPY(
        arena, Sizing, {arena, submitting, source, release_of(context->release), .lint = {0}});
    sizing->lint = (Lint){
        .arena = arena, .context = submitting, .source = source, .release = &sizing->release};
    lint_read_job(&sizing->lint);
    sizing->request = sizing->lint.job->requests.items;
    const Fit *fit = lint_fit(&sizing->lint, sizing->request);
    sizing->fit = fit && fit->placed ? fit : NULL;
    return sizing;
}

void sizing_note(Sizing *sizing, const char *format, ...)
{
    Buf text = buf_new(sizing->arena);
    BUF_FORMAT_ARGUMENTS(&text, format);
    VEC_PUSH(sizing->arena, sizing->notes, buf_str(&text));
}

void sizing_warn(Sizing *sizing, const char *format, ...)
{
    Buf text = buf_new(sizing->arena);
    BUF_FORMAT_ARGUMENTS(&text, format);
    VEC_PUSH(sizing->arena, sizing->warnings, buf_str(&text));
}

Str resize_value(Arena *arena, OptionId option, int64_t value)
{
    if (value_kind(option) == VALUE_SIZE)
        return memory_print(arena, value);
    return option == OPT_TIME ? duration_print(arena, value) : str_of_number(arena, value);
}

Resize *sizing_resize_of(const Sizing *sizing, OptionId option)
{
    VEC_EACH (resize, sizing->resizes)
        if (resize->option == option)
            return resize;
    return NULL;
}

bool sizing_can_change(Sizing *sizing, OptionId option)
{
    const Setting *setting = sizing->request->settings[option];
    if (!setting ||
        (setting->known && (sizing->can_override || directive_can_edit(setting->argument))))
        return true;
    sizing_note(sizing, "--%s stays: %s", option_get(option)->name.ptr,
                setting->known ? "its value does not come from an #SBATCH line"
                               : "its value cannot be read");
    return false;
}

void sizing_change(Sizing *sizing, OptionId option, int64_t value, Str reason)
{
    VEC_PUSH(sizing->arena, sizing->resizes,
             (Resize){option, sizing->request->settings[option], value, reason});
}

static void add_word(Arena *arena, WordList *words, OptionId option, int64_t value)
{
    Str word = option_with_value(arena, option, resize_value(arena, option, value));
    VEC_PUSH(arena, *words, (Word){.text = word});
}

/* With the changes so far, and one more. */
static FileReport lint_with(Arena *arena, const Sizing *sizing, OptionId option, int64_t value)
{
    Context *context = ARENA_COPY(arena, Context, *sizing->context);
    context->command_line = (WordList){0};
    VEC_APPEND(arena, context->command_line, sizing->context->command_line);
    VEC_EACH (resize, sizing->resizes)
        add_word(arena, &context->command_line, resize->option, resize->value);
    add_word(arena, &context->command_line, option, value);
    return lint_script(arena, context, sizing->source);
}

const FileReport *sizing_findings(Sizing *sizing)
{
    if (!sizing->findings) {
        FileReport *report = ARENA_COPY(
            sizing->arena, FileReport, lint_script(sizing->arena, sizing->context, sizing->source));
        sizing->findings = report;
    }
    return sizing->findings;
}

/* An error or warning of a rule that has more of them in `report` than in `known`; or NULL. */
static const Finding *new_problem(Arena *arena, const FileReport *report, const FileReport *known)
{
    Map spare = {0};
    VEC_EACH (finding, known->findings) {
        size_t *count = map_ensure(arena, &spare, str_of((*finding)->rule->name), sizeof *count);
        *count += (*finding)->severity > SBGEN_NOTE;
    }
    VEC_EACH (finding, report->findings) {
        size_t *count = map_get(&spare, str_of((*finding)->rule->name));
        if ((*finding)->severity > SBGEN_NOTE && (!count || !(*count)--))
            return *finding;
    }
    return NULL;
}

static int64_t nearest_without_new_problem(Sizing *sizing, const FileReport *known, OptionId option,
                                           int64_t good, int64_t bad, Str *objection)
{
    Arena *scratch = arena_child(sizing->arena);
    for (int64_t value = bad; value != good; value = good + (bad - good) / 2) {
        FileReport report = lint_with(scratch, sizing, option, value);
        const Finding *problem = new_problem(scratch, &report, known);
        if (problem && value == bad)
            *objection = str_copy(sizing->arena, problem->message);
        *(problem ? &bad : &good) = value;
        arena_reset(scratch);
    }
    return good;
}

int64_t sizing_nearest_allowed(Sizing *sizing, OptionId option, int64_t safe, int64_t wanted,
                               Str *objection)
{
    return nearest_without_new_problem(sizing, sizing_findings(sizing), option, safe, wanted,
                                       objection);
}

int64_t sizing_nearest_cure(Sizing *sizing, OptionId option, int64_t least, int64_t wanted)
{
    if (sizing_findings(sizing)->verdict == SBGEN_VERDICT_OK || least >= wanted)
        return wanted;
    FileReport best = lint_with(sizing->arena, sizing, option, least);
    return nearest_without_new_problem(sizing, &best, option, least, wanted, &(Str){0});
}

Request sizing_request(Sizing *sizing)
{
    Request request = *sizing->request;
    VEC_EACH (resize, sizing->resizes)
        request_set(sizing->arena, &request, resize->option,
                    resize_value(sizing->arena, resize->option, resize->value), ORIGIN_DERIVED,
                    &sizing->release);
    return request;
}

/* Groups are not known here, and GPU nodes are for jobs that need them. */
static bool may_suggest(Sizing *sizing, const Request *request, const Partition *partition)
{
    return !str_has_field(request_text(request, OPT_PARTITION), ',', partition->name) &&
           (request_has(request, OPT_PARTITION) || !partition->is_default) && !partition->hidden &&
           !partition->allow_groups.count &&
           !partition_is_of_login_nodes(sizing->arena, partition) &&
           (request_asks_for_gpus(request) || partition_has_plain_nodes(partition));
}

StrList sizing_other_partitions(Sizing *sizing, const Request *request)
{
    const Cluster *cluster = sizing->lint.cluster;
    StrList names = {0};
    if (!cluster)
        return names;
    Arena *scratch = arena_child(sizing->arena);
    VEC_EACH (partition, cluster->partitions) {
        if (!may_suggest(sizing, request, partition))
            continue;
        Request there = *request;
        request_set(scratch, &there, OPT_PARTITION, partition->name, ORIGIN_DERIVED,
                    &sizing->release);
        Fit fit = fit_request(scratch, cluster, &there, &sizing->release);
        bool may_use = fit.identity.association || !partition->allow_accounts.count ||
                       request_has(request, OPT_ACCOUNT);
        if (fit.placed && !fit.obstacles.count && may_use)
            VEC_PUSH(sizing->arena, names, partition->name);
        arena_reset(scratch);
    }
    return names;
}

static const sbgen_change *publish_change(Arena *arena, const Resize *resize)
{
    const char *name = option_get(resize->option)->name.ptr;
    sbgen_change *change = ARENA_COPY(
        arena, sbgen_change,
        {
            .option = name,
            .old_option = name,
            .old_value =
                resize->before ? str_cstring(arena, resize->before->argument->value) : NULL,
            .new_value = resize_value(arena, resize->option, resize->value).ptr,
            .reason = resize->reason.ptr,
            .safety = SBGEN_FIX_UNSAFE,
        });
    Str words = change->old_value ? str_format(arena, "--%s=%s becomes %s: %s", name,
                                               change->old_value, change->new_value, change->reason)
                                  : str_format(arena, "--%s=%s is added: %s", name,
                                               change->new_value, change->reason);
    change->description = str_printable(arena, words).ptr;
    return change;
}

sbgen_resizing sizing_publish(const Sizing *sizing)
{
    Arena *arena = sizing->arena;
    const sbgen_change **changes =
        ARENA_ARRAY(arena, const sbgen_change *, sizing->resizes.count + 1);
    for (size_t i = 0; i < sizing->resizes.count; i++)
        changes[i] = publish_change(arena, &sizing->resizes.items[i]);
    return (sbgen_resizing){changes, str_list_cstrings(arena, &sizing->notes),
                            str_list_cstrings(arena, &sizing->warnings)};
}
