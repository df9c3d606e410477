#include "report/table.h"
#include "report/usage.h"
#include "usage/amount.h"

enum {
    BAR_CELLS = 24,
    LABEL_WIDTH = 12,
    PERCENT_WIDTH = 5,
};

#define UNKNOWN STR("unknown")

static void paint_label(const Painter *painter, const char *label)
{
    paint(painter, PAINT_BOLD, str_of(label));
    buf_repeat(painter->out, ' ', LABEL_WIDTH - strlen(label));
}

static void paint_cells(const Painter *painter, Paint style, const char *cell, size_t count)
{
    Buf cells = buf_new(painter->out->arena);
    while (count--)
        buf_puts(&cells, cell);
    paint(painter, style, buf_str(&cells));
}

static size_t cells_for(double share)
{
    return (size_t)round(fmin(share, 1) * BAR_CELLS);
}

/* Solid up to `least`, and shaded from there up to `most`. */
static void paint_bar(const Painter *painter, double least, double most, double figure)
{
    Paint style = figure < 0.25 ? PAINT_RED : figure < 0.5 ? PAINT_YELLOW : PAINT_GREEN;
    paint_cells(painter, style, "\u2588", cells_for(least));
    paint_cells(painter, style, "\u2592", cells_for(most) - cells_for(least));
    paint_cells(painter, PAINT_DIM, "\u2591", BAR_CELLS - cells_for(most));
    Str percent = percent_text(painter->out->arena, figure);
    buf_repeat(painter->out, ' ', percent.len < PERCENT_WIDTH ? PERCENT_WIDTH - percent.len : 1);
    buf_format(painter->out, "%s  ", percent.ptr);
}

/* "5.1G of 32G", or as much of that as is known. */
static Str amounts_text(Arena *arena, sbgen_resource resource, double used, double asked)
{
    Str request = isnan(asked) ? (Str){0} : amount_text(arena, resource, asked);
    Str use = isnan(used) ? UNKNOWN : amount_text(arena, resource, used);
    return request.len ? str_format(arena, "%s of %s", use.ptr, request.ptr) : use;
}

static void paint_figure(const Painter *painter, sbgen_resource resource,
                         const sbgen_figure *figure)
{
    Arena *arena = painter->out->arena;
    paint_label(painter, resource_label(resource));
    if (!isnan(figure->efficiency))
        paint_bar(painter, figure->efficiency, figure->efficiency, figure->efficiency);
    bool is_count = resource == SBGEN_RESOURCE_CPU || resource == SBGEN_RESOURCE_GPU;
    buf_format(painter->out, "%s%s\n",
               amounts_text(arena, resource, figure->used, figure->asked).ptr,
               is_count && !isnan(figure->used) ? " busy" : "");
    if (figure->note) {
        buf_repeat(painter->out, ' ', LABEL_WIDTH);
        paint_wrapped(painter, PAINT_DIM, str_of(figure->note), LABEL_WIDTH);
    }
}

static double billing_hours(const sbgen_job_usage *job)
{
    return job->billing * job->figures[SBGEN_RESOURCE_TIME].used / 3600;
}

static void paint_job(const Painter *painter, const sbgen_job_usage *job)
{
    Arena *arena = painter->out->arena;
    Buf title = buf_new(arena);
    buf_format(&title, "job%s%s", *job->id ? " " : "", job->id);
    buf_format(&title, *job->name ? " (%s)" : "%s", job->name);
    buf_format(&title, *job->state ? ": %s" : "%s", job->state);
    if (job->nodes > 1)
        buf_format(&title, ", %s nodes", number_text(arena, job->nodes).ptr);
    buf_format(&title, *job->partition ? ", partition %s" : "%s", job->partition);
    paint_wrapped(painter, PAINT_BOLD, buf_str(&title), 2);
    for (sbgen_resource resource = 0; resource < SBGEN_RESOURCE_COUNT; resource++)
        if (job->figures[resource].asked != 0)
            paint_figure(painter, resource, &job->figures[resource]);
    if (!isnan(billing_hours(job))) {
        paint_label(painter, "billing");
        buf_format(painter->out, "%s for each hour, %s in all\n",
                   number_text(arena, job->billing).ptr,
                   number_text(arena, billing_hours(job)).ptr);
    }
}

static void paint_array(const Painter *painter, const sbgen_job_group *array)
{
    Arena *arena = painter->out->arena;
    buf_char(painter->out, '\n');
    paint_wrapped(painter, PAINT_BOLD,
                  str_format(arena, "array %s: %zu of these %zu tasks completed", array->name,
                             array->completed, array->jobs),
                  2);
    for (sbgen_resource resource = 0; resource < SBGEN_RESOURCE_COUNT; resource++) {
        const sbgen_spread *spread = &array->spreads[resource];
        if (!spread->jobs)
            continue;
        paint_label(painter, resource_label(resource));
        paint_bar(painter, spread->least, spread->most, spread->mean);
        buf_format(painter->out, "from %s to %s; at most %s\n",
                   percent_text(arena, spread->least).ptr, percent_text(arena, spread->most).ptr,
                   amounts_text(arena, resource, spread->most_used, spread->most_asked).ptr);
    }
}

/* "7% of 16", or else the use alone. */
static Str efficiency_cell(Arena *arena, sbgen_resource resource, double efficiency, double used,
                           double asked)
{
    if (asked == 0)
        return (Str){0};
    if (isnan(efficiency))
        return isnan(used) ? UNKNOWN : amount_text(arena, resource, used);
    return str_format(arena, "%s of %s", percent_text(arena, efficiency).ptr,
                      amount_text(arena, resource, asked).ptr);
}

static Str number_cell(Arena *arena, double number)
{
    return isnan(number) ? (Str){0} : number_text(arena, number);
}

static void paint_notes(const Painter *painter, const UsageSummary *summary)
{
    bool is_first = true;
    for (sbgen_resource resource = 0; resource < SBGEN_RESOURCE_COUNT; resource++) {
        VEC_EACH (count, summary->notes[resource]) {
            buf_puts(painter->out, is_first ? "\n" : "");
            is_first = false;
            paint_wrapped(painter, PAINT_DIM,
                          str_format(painter->out->arena, "%s%s for %zu job%s: %s",
                                     resource_label(resource),
                                     count->is_unknown ? " is unknown" : "", count->jobs,
                                     plural((int64_t)count->jobs), count->note),
                          2);
        }
    }
}

void usage_paint_jobs(const Painter *painter, const UsageSummary *summary)
{
    if (summary->jobs.count == 1) {
        paint_job(painter, summary->jobs.items);
        return;
    }
    Arena *arena = painter->out->arena;
    Table table = table_new(arena, WORDS("JOB", "NAME", "STATE", "CPUS", "MEMORY", "TIME", "GPUS",
                                         "GPU MEMORY", "BILLING"));
    VEC_EACH (job, summary->jobs) {
        table_add(&table, str_of(job->id));
        table_add(&table, str_of(job->name));
        table_add(&table, str_of(job->state));
        for (sbgen_resource resource = 0; resource < SBGEN_RESOURCE_COUNT; resource++) {
            const sbgen_figure *figure = &job->figures[resource];
            table_add(&table, efficiency_cell(arena, resource, figure->efficiency, figure->used,
                                              figure->asked));
        }
        table_add(&table, number_cell(arena, billing_hours(job)));
    }
    table_paint(painter, &table);
    VEC_EACH (array, summary->arrays.list)
        if ((*array)->group.jobs > 1)
            paint_array(painter, &(*array)->group);
    paint_notes(painter, summary);
}

static Str jobs_cell(Arena *arena, const sbgen_job_group *group)
{
    Buf text = buf_new(arena);
    buf_number(&text, (int64_t)group->jobs);
    if (group->timed_out + group->out_of_memory)
        buf_format(&text, " (%zu killed)", group->timed_out + group->out_of_memory);
    return buf_str(&text);
}

/* "12% (3-40%)", the mean and the range. */
static Str spread_cell(Arena *arena, sbgen_resource resource, const sbgen_spread *spread)
{
    if (!spread->jobs)
        return efficiency_cell(arena, resource, NAN, spread->most_used, spread->most_asked);
    Str mean = percent_text(arena, spread->mean), least = percent_text(arena, spread->least),
        most = percent_text(arena, spread->most);
    if (str_equal(least, most))
        return mean;
    return str_format(arena, "%s (%.*s-%s)", mean.ptr, (int)least.len - 1, least.ptr, most.ptr);
}

void usage_paint_workloads(const Painter *painter, const UsageSummary *summary)
{
    Arena *arena = painter->out->arena;
    bool has_several_users = false;
    VEC_EACH (workload, summary->workloads.list)
        has_several_users =
            has_several_users ||
            strcmp((*workload)->group.user, summary->workloads.list.items[0]->group.user) != 0;
    Table table =
        table_new(arena, WORDS("WORKLOAD", "USER", "JOBS", "CPUS", "MEMORY", "TIME", "GPUS",
                               "GPU MEMORY", "IDLE CPU-H", "IDLE GB-H", "IDLE GPU-H", "BILLING"));
    VEC_EACH (workload, summary->workloads.list) {
        const sbgen_job_group *group = &(*workload)->group;
        table_add(&table, str_of(group->name));
        table_add(&table, str_of(has_several_users ? group->user : NULL));
        table_add(&table, jobs_cell(arena, group));
        for (sbgen_resource resource = 0; resource < SBGEN_RESOURCE_COUNT; resource++)
            table_add(&table, spread_cell(arena, resource, &group->spreads[resource]));
        table_add(&table, number_cell(arena, group->idle_cpu_hours));
        table_add(&table, number_cell(arena, group->idle_gib_hours));
        table_add(&table, number_cell(arena, group->idle_gpu_hours));
        table_add(&table, number_cell(arena, group->billing_hours));
    }
    table_paint(painter, &table);
    paint_notes(painter, summary);
}
