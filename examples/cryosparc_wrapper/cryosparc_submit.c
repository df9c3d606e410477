/* Submits a cryoSPARC job with a header that libsbgen works out for this cluster.
 *
 *     "qsub_cmd_tpl": "/opt/bin/cryosparc_submit --time=12:00:00 {{ script_path_abs }}"
 *
 * The lane's cluster_script.sh then needs no directives, only what cryoSPARC knows:
 *
 *     #!/bin/bash
 *     # resources: cpus={{ num_cpu }} gpus={{ num_gpu }} ram_gb={{ ram_gb }}
 *     {{ run_cmd }}
 *
 * Beside the rendered SCRIPT it leaves SCRIPT.sbatch, which is what is submitted, SCRIPT.changes
 * and SCRIPT.out. On success only sbatch prints, since cryoSPARC takes the job's id from all that
 * it is shown. */
#include <sbgen.h>
#include <stdio.h>
#include <unistd.h>

typedef struct {
    int cpus, gpus;
    double ram_gb;
} Resources;

static bool read_resources(Resources *resources, const char *script)
{
    FILE *file = fopen(script, "r");
    char line[256];
    bool found = false;
    while (file && !found && fgets(line, sizeof line, file))
        // NOLINTNEXTLINE(cert-err34-c): the widths and the check below bound each number
        found = sscanf(line, "# resources: cpus=%6d gpus=%6d ram_gb=%lf", &resources->cpus,
                       &resources->gpus, &resources->ram_gb) == 3;
    if (file)
        fclose(file);
    return found && resources->ram_gb >= 0 && resources->ram_gb < 1e6;
}

/* One process on one node. cryoSPARC's memory can be a fraction, so it is rounded up. */
static bool describe_job(sbgen_request *request, Resources resources, const char *script,
                         const char *const *sbatch_options, sbgen_error *error)
{
    char output[SBGEN_PATH_BYTES];
    snprintf(output, sizeof output, "%s.out", script);
    int64_t gib = (int64_t)resources.ram_gb;
    gib += gib == 0 || (double)gib < resources.ram_gb;
    const char *command[] = {"bash", script, NULL};
    return sbgen_request_set(request, "job-name", "cryosparc", error) == SBGEN_OK &&
           sbgen_request_set(request, "output", output, error) == SBGEN_OK &&
           sbgen_request_set_nodes(request, 1, error) == SBGEN_OK &&
           sbgen_request_set_tasks(request, 1, error) == SBGEN_OK &&
           sbgen_request_set_cpus_per_task(request, resources.cpus, error) == SBGEN_OK &&
           sbgen_request_set_gpus(request, resources.gpus, NULL, error) == SBGEN_OK &&
           sbgen_request_set_memory_mib(request, gib * 1024, error) == SBGEN_OK &&
           sbgen_request_set_options(request, sbatch_options, error) == SBGEN_OK &&
           sbgen_request_set_command(request, command, error) == SBGEN_OK;
}

static void record_changes(const sbgen_request *request, const char *script)
{
    char path[SBGEN_PATH_BYTES];
    snprintf(path, sizeof path, "%s.changes", script);
    FILE *file = fopen(path, "w");
    if (!file)
        return;
    for (size_t index = 0; index < sbgen_request_change_count(request); index++)
        fprintf(file, "%s\n", sbgen_request_change(request, index)->description);
    fclose(file);
}

int main(int argc, char **argv)
{
    const char *script = argv[argc - 1];
    char job[SBGEN_PATH_BYTES - sizeof ".changes"];
    Resources resources;
    if (argc < 2 || snprintf(job, sizeof job, "%s.sbatch", script) >= (int)sizeof job ||
        !read_resources(&resources, script)) {
        fputs("usage: cryosparc_submit [SBATCH-OPTIONS] SCRIPT\n"
              "SCRIPT needs a line such as: # resources: cpus=4 gpus=1 ram_gb=24.0\n",
              stderr);
        return 2;
    }
    argv[argc - 1] = NULL;

    sbgen_context *context = NULL;
    sbgen_request *request = NULL;
    sbgen_route route;
    sbgen_error error;
    bool ready = sbgen_context_open(&context, NULL, &error) == SBGEN_OK &&
                 sbgen_request_new(&request, context, &error) == SBGEN_OK &&
                 describe_job(request, resources, script, (const char *const *)argv + 1, &error) &&
                 sbgen_request_write(request, job, true, &error) == SBGEN_OK &&
                 sbgen_route_find(&route, NULL, &error) == SBGEN_OK;
    if (ready)
        record_changes(request, script);
    sbgen_request_free(request);
    sbgen_context_free(context);
    if (!ready) {
        fprintf(stderr, "cryosparc_submit: %s\n", error.message);
        return 1;
    }
    execl(route.sbatch, "sbatch", job, (char *)NULL);
    perror(route.sbatch);
    return 1;
}
