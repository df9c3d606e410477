#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "mistake.h"
#include "new_lane.h"

enum {
    VRAM,
    TEMPLATE,
    SET,
    LIST_TEMPLATES,
    FROM,
    SWEEP,
    SAMPLES,
    MODULE,
    ENV,
    CONDA,
    VENV,
    SETUP,
    INTERACTIVE,
    WRITE,
    FORCE,
    IGNORE
};

static const CliOption options[] = {
    [VRAM] = {"vram", "SIZE", "the least video memory of each GPU, such as 24G"},
    [TEMPLATE] =
        {"template", "TEMPLATE",
         "the kind of job, or several such as mpi,scratch; by default the command picks it"},
    [SET] = {"set", "NAME=VALUE", "a parameter of the template; may be repeated"},
    [LIST_TEMPLATES] = {"list-templates", NULL, "describe the templates"},
    [FROM] =
        {"from", "FILE",
         "a job spec in YAML or JSON, or a script for Slurm, PBS, Grid Engine or LSF to fit to this cluster"},
    [SWEEP] =
        {"sweep", "NAME=VALUES",
         "run once for each value, as in lr=0.1,0.01 or seed=1..5; {NAME} in the command stands for it"},
    [SAMPLES] =
        {"samples", "FILE",
         "run once for each row of a CSV file; {COLUMN} in the command stands for its cell"},
    [MODULE] = {"module", "NAME", "a module to load; may be repeated"},
    [ENV] = {"env", "NAME=VALUE", "a variable to export; may be repeated"},
    [CONDA] = {"conda", "NAME", "a conda environment to activate"},
    [VENV] = {"venv", "DIR", "a Python virtual environment to activate"},
    [SETUP] = {"setup", "TEXT", "a line of shell to run before the command; may be repeated"},
    [INTERACTIVE] = {"interactive", NULL, "print an srun or salloc command instead of a script"},
    [WRITE] = {"write", "FILE",
               "write the script there instead of printing it; a pipeline's or lane's directory"},
    [FORCE] = {"force", NULL, "let --write replace a file"},
    [IGNORE] = {"ignore", "RULES", "do not refuse the script for these rules"},
    {0},
};

typedef sbgen_status Setter(sbgen_request *request, const char *value, sbgen_error *error);
typedef sbgen_status PairSetter(sbgen_request *request, const char *name, const char *value,
                                sbgen_error *error);

static bool set_pair(sbgen_request *request, PairSetter *set, const char *option, const char *pair)
{
    const char *equals = strchr(pair, '=');
    char *name = equals ? strndup(pair, (size_t)(equals - pair)) : NULL;
    if (!name) {
        complain(equals ? "out of memory for --%s" : "--%s takes NAME=VALUE", option);
        return false;
    }
    sbgen_error error;
    sbgen_status status = set(request, name, equals + 1, &error);
    free(name);
    return succeeded(status, &error);
}

static sbgen_status set_vram(sbgen_request *request, const char *size, sbgen_error *error)
{
    return sbgen_request_set(request, "vram", size, error);
}

static bool apply_option(sbgen_request *request, size_t row, const char *value)
{
    static Setter *const setters[sizeof options / sizeof *options] = {
        [VRAM] = set_vram,
        [TEMPLATE] = sbgen_request_add_template,
        [FROM] = sbgen_request_load_file,
        [SAMPLES] = sbgen_request_load_samples,
        [MODULE] = sbgen_request_add_module,
        [CONDA] = sbgen_request_set_conda,
        [VENV] = sbgen_request_set_venv,
        [SETUP] = sbgen_request_add_setup,
    };
    static PairSetter *const pair_setters[sizeof options / sizeof *options] = {
        [SET] = sbgen_request_set_parameter,
        [SWEEP] = sbgen_request_add_sweep_text,
        [ENV] = sbgen_request_add_variable,
    };
    if (pair_setters[row])
        return set_pair(request, pair_setters[row], options[row].name, value);
    sbgen_error error;
    return !setters[row] || succeeded(setters[row](request, value, &error), &error);
}

/* A word that sbatch does not know may be a slip for one of this command's own options. */
static bool set_sbatch_options(sbgen_request *request, const Invocation *invocation)
{
    sbgen_error error;
    if (sbgen_request_set_options(request, invocation->words, &error) == SBGEN_OK)
        return true;
    for (const char **word = invocation->words; *word; word++)
        if (strncmp(*word, "--", 2) == 0 && option_meant(invocation->command, *word) &&
            memmem(error.message, strlen(error.message), *word, strcspn(*word, "="))) {
            complain_of_option(invocation->command, *word);
            return false;
        }
    return succeeded(error.status, &error);
}

static bool fill_request(sbgen_request *request, const Invocation *invocation)
{
    sbgen_error error;
    for (size_t i = 0; i < invocation->given_count; i++)
        if (!apply_option(request, invocation->given[i].row, invocation->given[i].value))
            return false;
    return set_sbatch_options(request, invocation) &&
           (!invocation->rest || !invocation->rest[0] ||
            succeeded(sbgen_request_set_command(request, invocation->rest, &error), &error));
}

static bool are_added_together(const sbgen_change *first, const sbgen_change *second)
{
    return second && !second->is_routine && !first->old_value && !second->old_value &&
           (!first->job || strcmp(first->job, second->job) == 0) &&
           strcmp(first->reason, second->reason) == 0;
}

/* Options that were added for one reason share a line. */
static void print_changes(const sbgen_request *request)
{
    char opening[256];
    const sbgen_change *change;
    bool continues = false;
    for (size_t i = 0; (change = sbgen_request_change(request, i)); i++) {
        if (change->is_routine)
            continue;
        if (!continues)
            snprintf(opening, sizeof opening, "sbgen: %s%s", change->job ? change->job : "",
                     change->job ? ": " : "");
        const char *text = change->description + (continues ? strlen("added") : 0);
        size_t length = strlen(text) - strlen(change->reason) - strlen(": "),
               used = strlen(opening);
        continues = are_added_together(change, sbgen_request_change(request, i + 1)) &&
                    length < sizeof opening - used;
        if (continues)
            snprintf(opening + used, sizeof opening - used, "%.*s", (int)length, text);
        else
            print_wrapped(stderr, opening, text, 2);
    }
}

static int write_script(sbgen_request *request, const char *path, bool force, bool interactive)
{
    sbgen_text script = {0};
    sbgen_error error;
    sbgen_status status = interactive ? sbgen_request_render_interactive(&script, request, &error)
                          : path      ? sbgen_request_write(request, path, force, &error)
                                      : sbgen_request_render(&script, request, &error);
    if (status == SBGEN_OK && !path)
        status = sbgen_request_write_files(request, ".", force, &error);
    if (status != SBGEN_OK) {
        sbgen_text_dispose(&script);
        return complain_of_failure(&error);
    }
    print_changes(request);
    for (size_t i = 0; sbgen_request_note(request, i); i++)
        print_wrapped(stderr, "sbgen: note: ", sbgen_request_note(request, i), 2);
    int exit_status = path ? EXIT_CLEAN : print_script(script.bytes, script.length);
    sbgen_text_dispose(&script);
    return exit_status;
}

/* Without --write, the directory has the spec's name: align.yaml gives align/. */
static int write_pipeline(sbgen_request *request, const char *path, bool force, const char *spec)
{
    if (path && strcmp(path, "-") == 0)
        return complain(
            "a pipeline has several files, so it cannot go to stdout. Give --write a directory");
    const char *name = strrchr(spec, '/') ? strrchr(spec, '/') + 1 : spec;
    int length = (int)strcspn(name, ".");
    char directory[256] = "pipeline";
    if (length && name[length])
        snprintf(directory, sizeof directory, "%.*s", length, name);
    path = path ? path : directory;
    int status = write_script(request, path, force, false);
    if (status == EXIT_CLEAN)
        complain("wrote the pipeline. To submit it, run %s%ssubmit.sh", path,
                 path[strlen(path) - 1] == '/' ? "" : "/");
    return status;
}

static int run(Invocation *invocation)
{
    const char *const *values = invocation->values;
    invocation->options.ignore = values[IGNORE];
    if (!open_context(invocation))
        return EXIT_TROUBLE;
    const sbgen_context *context = invocation->context;
    sbgen_error error;
    if (values[LIST_TEMPLATES]) {
        sbgen_text table;
        return print_result(sbgen_list_templates(&table, context, &error), &table, &error);
    }
    bool force = values[FORCE], interactive = values[INTERACTIVE];
    bool prints = values[WRITE] && strcmp(values[WRITE], "-") == 0;
    const char *path = prints ? NULL : values[WRITE];
    if (interactive && path)
        return complain("--interactive prints a command and writes no file. Leave out --write");
    sbgen_request *request;
    int status = EXIT_TROUBLE;
    if (succeeded(sbgen_request_new(&request, context, &error), &error) &&
        fill_request(request, invocation))
        status = sbgen_request_is_lane(request) && !interactive
                     ? write_lane(request, path, force, prints)
                 : sbgen_request_is_pipeline(request) && !interactive
                     ? write_pipeline(request, values[WRITE], force, values[FROM])
                     : write_script(request, path, force, interactive);
    sbgen_request_free(request);
    return status;
}

const Subcommand new_command = {
    .name = "new",
    .usage = "[SBATCH-OPTION]... [--vram SIZE] [--template NAME] [--from FILE] [-- COMMAND...]",
    .summary = "write a job script",
    .description =
        "Prints a script for the sbatch options and the command given. It chooses the nodes, tasks and GPUs that the command needs. On a known cluster it also chooses the partition, and the GPUs' share of CPUs and memory. It explains its changes on stderr. If the job would not run, it says what to change.\n\n"
        "The options below count only when spelt in full. Every other option is sbatch's, so -o is the "
        "job's log file.",
    .options = options,
    .passes_options = true,
    .takes_rest = true,
    .run = run,
};
