/* A cryoSPARC lane: two normalised sample jobs, one with a GPU and one without, with Jinja for the
 * numbers that cryoSPARC decides. */
#include "base/number.h"
#include "job/normalise/counts.h"
#include "lane/write.h"
#include "render/jinja/decimal.h"

static const OptionId decided_by_cryosparc[] = {OPT_NODES,
                                                OPT_NTASKS,
                                                OPT_NTASKS_PER_NODE,
                                                OPT_NTASKS_PER_GPU,
                                                OPT_CPUS_PER_TASK,
                                                OPT_CPUS_PER_GPU,
                                                OPT_MEM,
                                                OPT_MEM_PER_CPU,
                                                OPT_MEM_PER_GPU,
                                                OPT_OUTPUT,
                                                OPT_ERROR,
                                                OPT_JOB_NAME,
                                                OPT_ARRAY,
                                                OPT_NONE};

static Str parameter(const LaneWriter *writer, const char *name)
{
    return json_str(json_object_get(writer->parameters, name));
}

static Draft sample_job(const LaneWriter *writer, Str memory)
{
    Request request = lane_base_request(writer, decided_by_cryosparc);
    lane_suggest(writer, &request, OPT_JOB_NAME, STR("cryosparc_P2_J214"));
    lane_suggest(writer, &request, OPT_OUTPUT, STR("slurm-%j.out"));
    lane_suggest(writer, &request, OPT_CPUS_PER_TASK, STR("4"));
    lane_suggest(writer, &request, OPT_MEM, memory);
    return job_spec_draft(writer->spec, &request, LAYOUT_ONE_TASK);
}

/* It stays in the GPU jobs' partition, unless it would hold a GPU node there and need not. */
static Draft cpu_job(const LaneWriter *writer, const Draft *gpu_job)
{
    Draft draft = sample_job(writer, STR("8G"));
    draft.vram_mib = 0;
    LIST_EACH (id, gpu_options)
        draft.request.settings[*id] = NULL;
    draft.request.settings[OPT_GPU_BIND] = draft.request.settings[OPT_GRES_FLAGS] = NULL;

    Str named = parameter(writer, "cpu_partition");
    if (named.len || lane_wastes_gpu_nodes(gpu_job))
        draft.request.settings[OPT_PARTITION] = draft.request.settings[OPT_CONSTRAINT] = NULL;
    if (named.len)
        lane_suggest(writer, &draft.request, OPT_PARTITION, named);
    return lane_normalise(draft, false);
}

/* Text that Jinja gives back as it is. */
static void add_verbatim(Buf *buf, Str text)
{
    for (size_t at = 0; at < text.len; at++) {
        bool opens_tag =
            text.ptr[at] == '{' && at + 1 < text.len && str_has(STR("{%#"), text.ptr[at + 1]);
        buf_add(buf, opens_tag ? STR("{{ '{' }}") : str_slice(text, at, at + 1));
    }
}

/* A partition that grants only so much memory for each CPU needs more CPUs for a large job. */
static Str cpu_count(const Draft *draft)
{
    const Partition *partition = draft_partition(draft);
    int64_t most = partition ? partition->memory.max_per_cpu : 0;
    return most ? str_format(draft->arena, "[num_cpu, (ram_mb + %" PRId64 ") // %" PRId64 "]|max",
                             most - 1, most)
                : STR("num_cpu");
}

static Str gpu_value(Arena *arena, const Setting *setting)
{
    AroundCount text = lane_around_gpu_count(arena, setting);
    Buf value = buf_new(arena);
    add_verbatim(&value, text.before);
    buf_puts(&value, "{{ num_gpu }}");
    add_verbatim(&value, text.after);
    return buf_str(&value);
}

/* The option's value in the template; empty where it is the same for every job. */
static Str varying_value(const Draft *draft, OptionId id)
{
    Arena *arena = draft->arena;
    const Setting *setting = draft->request.settings[id];
    switch (id) {
    case OPT_JOB_NAME:
        return STR("cryosparc_{{ project_uid }}_{{ job_uid }}");
    case OPT_OUTPUT:
        return STR("\"{{ job_dir_abs }}/slurm-%j.out\"");
    case OPT_TIME:
        return str_format(arena, "{{ walltime|default('%s', true) }}",
                          duration_print(arena, setting->number).ptr);
    case OPT_CPUS_PER_TASK:
        return str_format(arena, "{{ %s }}", cpu_count(draft).ptr);
    case OPT_CPUS_PER_GPU:
        return str_format(arena, "{{ (%s + num_gpu - 1) // num_gpu }}", cpu_count(draft).ptr);
    case OPT_MEM:
        return STR("{{ ram_mb }}M");
    case OPT_MEM_PER_CPU:
        return str_format(arena, "{{ (ram_mb / %s)|round(0, 'ceil')|int }}M", cpu_count(draft).ptr);
    case OPT_MEM_PER_GPU:
        return STR("{{ (ram_mb / num_gpu)|round(0, 'ceil')|int }}M");
    case OPT_GRES:
    case OPT_GPUS:
    case OPT_GPUS_PER_NODE:
    case OPT_GPUS_PER_TASK:
        return setting->number ? gpu_value(arena, setting) : (Str){0};
    default:
        return (Str){0};
    }
}

static StrList template_lines(const LaneWriter *writer, const Draft *draft)
{
    StrList lines = lane_directives(writer, draft);
    VEC_EACH (line, lines) {
        Str value = varying_value(draft, lane_directive_option(*line));
        Buf written = buf_new(writer->arena);
        add_verbatim(&written, value.len ? str_slice(*line, 0, str_index(*line, '=') + 1) : *line);
        buf_add(&written, value);
        *line = buf_str(&written);
    }
    return lines;
}

/* The lines that `others` has too, or those that it lacks. */
static Str lines_where(Arena *arena, const StrList *lines, const StrList *others, bool shared)
{
    Buf text = buf_new(arena);
    VEC_EACH (line, *lines)
        if (str_list_has(others, *line) == shared)
            buf_format(&text, "%.*s\n", STR_ARG(*line));
    return buf_str(&text);
}

static Str cluster_script(LaneWriter *writer, const Draft *gpu_job)
{
    Arena *arena = writer->arena;
    Decimal factor;
    if (!decimal_parse(arena, parameter(writer, "ram_factor"), &factor) || factor.real < 0.1 ||
        factor.real > 100)
        arena_fail(arena, SBGEN_ERROR_USAGE, "ram_factor is a number from 0.1 to 100, such as 1.5");
    Draft without_gpus = cpu_job(writer, gpu_job);
    StrList gpu_lines = template_lines(writer, gpu_job),
            cpu_lines = template_lines(writer, &without_gpus);

    Buf script = buf_new(arena);
    buf_puts(&script,
             "#!/bin/bash\n"
             "{#- The custom variables walltime and ram_gb_multiplier override the defaults. #}\n"
             "{%- set ram_mb = (ram_gb * 1024 * ram_gb_multiplier|default(");
    decimal_write(&script, factor.real);
    buf_puts(&script, ", true)|float(1))|int %}\n");
    buf_add(&script, lines_where(arena, &gpu_lines, &cpu_lines, true));
    buf_format(&script, "{%%- if num_gpu > 0 %%}\n%s",
               lines_where(arena, &gpu_lines, &cpu_lines, false).ptr);
    Str only_without = lines_where(arena, &cpu_lines, &gpu_lines, false);
    buf_format(&script, "%s%s{%%- endif %%}\n\n", only_without.len ? "{%- else %}\n" : "",
               only_without.ptr);
    Str body = lane_body(writer, gpu_job);
    if (str_trim(body).len)
        add_verbatim(&script, body);
    buf_puts(&script, "{{ run_cmd }}\n");
    return buf_str(&script);
}

static void put_command(Arena *arena, json_t *info, const char *key, Str start, const char *end)
{
    Buf command = buf_new(arena);
    add_verbatim(&command, start);
    buf_puts(&command, end);
    json_put(arena, info, key, json_text(buf_str(&command)));
}

static Str cluster_info(const LaneWriter *writer, const Draft *job)
{
    Arena *arena = writer->arena;
    Str name = parameter(writer, "name"), cache = parameter(writer, "cache");
    if (!name.len)
        name = job->cluster && job->cluster->name.len ? job->cluster->name : STR("slurm");
    Buf where = buf_new(arena);
    if (request_has(&job->request, OPT_CLUSTERS)) {
        buf_puts(&where, " --clusters=");
        buf_shell_word(&where, request_text(&job->request, OPT_CLUSTERS));
    }
    const char *clusters = buf_str(&where).ptr;

    json_t *info = json_own(arena, json_object());
    json_put(arena, info, "name", json_text(name));
    json_put(arena, info, "worker_bin_path", json_text(parameter(writer, "worker")));
    if (cache.len)
        json_put(arena, info, "cache_path", json_text(cache));
    put_command(arena, info, "send_cmd_tpl", STR(""), "{{ command }}");
    put_command(arena, info, "qsub_cmd_tpl", parameter(writer, "submit"), " {{ script_path_abs }}");
    put_command(arena, info, "qstat_cmd_tpl", str_format(arena, "squeue%s", clusters),
                " -j {{ cluster_job_id }}");
    put_command(arena, info, "qdel_cmd_tpl", str_format(arena, "scancel%s", clusters),
                " {{ cluster_job_id }}");
    put_command(arena, info, "qinfo_cmd_tpl", str_format(arena, "sinfo%s", clusters), "");
    Buf text = buf_new(arena);
    json_write_line(&text, info, JSON_INDENT(4));
    return buf_str(&text);
}

void lane_write_cryosparc(LaneWriter *writer)
{
    Arena *arena = writer->arena;
    Draft gpu_job = lane_normalise(sample_job(writer, STR("24G")), true);
    Source script = {"cluster_script.sh", cluster_script(writer, &gpu_job)};
    Source info = {"cluster_info.json", cluster_info(writer, &gpu_job)};
    VEC_PUSH(arena, writer->result.files, script);
    VEC_PUSH(arena, writer->result.files, info);
    bool names_worker = false;
    VEC_EACH (given, writer->layer.body.parameters)
        names_worker |= str_is(given->name, "worker");
    if (!names_worker)
        VEC_PUSH(arena, writer->result.notes,
                 STR("set worker_bin_path in cluster_info.json, or give --set worker=PATH"));
    VEC_PUSH(arena, writer->result.notes,
             STR("run `cryosparcm cluster connect` in the directory of the two files"));
}
