/* Names and paths in a cryoSPARC lane's directives. */
#include "rules/lanes/shared.h"

static void check_space(Lint *lint, const LaneJob *job, const Argument *argument, Span place)
{
    const JinjaPiece *last = jinja_piece_at(&job->output, argument->span.end - 1);
    if (!last || last->copied || last->output.end <= argument->span.end ||
        !str_contains(span_text(lint->text, last->origin), "job_creator"))
        return;
    finding_help(lint_report(lint, place,
                             "for %.*s, sbatch takes the rest of the name for a word of its own "
                             "and refuses the script: `%.*s`",
                             STR_ARG(job->description),
                             STR_ARG(span_text(job->output.text,
                                               (Span){argument->span.start, last->output.end}))),
                 "put the value in double quotes, or write `{{ job_creator|replace(' ', '_') }}`");
}

static void check_spaces(Lint *lint)
{
    lane_check_options(lint, check_space);
}

const Rule lane_name_unquoted_rule = {
    .name = "lane-name-unquoted",
    .summary = "a person's name, which may hold a space, is not quoted in a directive",
    .explanation =
        "job_creator is a person's name as they typed it. sbatch splits a directive at spaces, so "
        "the lane works until someone with a space in their name queues a job.",
    .severity = SBGEN_ERROR,
    .verdict = SBGEN_VERDICT_REJECTED,
    .example = CRYOSPARC_EXAMPLE("#SBATCH --comment={{ job_creator }}\n",
                                 "#SBATCH --comment=\"{{ job_creator }}\"\n"),
    .check = check_spaces,
};

static bool is_log(const Argument *argument)
{
    return argument->option->id == OPT_OUTPUT || argument->option->id == OPT_ERROR;
}

static void suggest_log(Finding *finding, const Lint *lint, const Argument *argument)
{
    bool is_error = argument->option->id == OPT_ERROR;
    if (lint->lane->kind == LANE_RELION)
        finding_help(finding, "write `%s`",
                     is_error ? "--error=XXXerrfileXXX" : "--output=XXXoutfileXXX");
    else
        finding_help(finding, "write `--%s={{ job_dir_abs }}/slurm-%%j.%s`",
                     is_error ? "error" : "output", is_error ? "err" : "out");
}

static void check_folder(Lint *lint, const LaneJob *job, const Argument *argument, Span place)
{
    Str path = argument->value;
    if (is_log(argument) && lane_tag_within(job, argument->value_span) &&
        (str_ends(path, "/") || str_is(path, SAMPLE_JOB_FOLDER) ||
         str_is(path, SAMPLE_PROJECT_FOLDER)))
        suggest_log(lint_report(lint, place,
                                "this names a folder, which Slurm cannot open as a log: every job "
                                "fails as it starts, and leaves no message"),
                    lint, argument);
}

static void check_folders(Lint *lint)
{
    lane_check_options(lint, check_folder);
}

const Rule lane_log_is_folder_rule = {
    .name = "lane-log-is-folder",
    .summary = "a lane's --output or --error is the job's folder",
    .explanation = "--output and --error name files. Slurm accepts a job whose log is a folder, "
                   "and fails it on the node when it cannot open that for writing.",
    .severity = SBGEN_ERROR,
    .verdict = SBGEN_VERDICT_FAILS,
    .example = CRYOSPARC_EXAMPLE("#SBATCH --output={{ job_dir_abs }}\n",
                                 "#SBATCH --output={{ job_dir_abs }}/slurm-%j.out\n"),
    .check = check_folders,
};

static void check_shared(Lint *lint, const LaneJob *job, const Argument *argument, Span place)
{
    bool already = lint->findings.count && (*VEC_LAST(lint->findings))->rule == lint->rule;
    if (!already && is_log(argument) && str_is(argument->value, SAMPLE_JOB_LOG) &&
        !request_has(lane_request(job), OPT_OPEN_MODE))
        suggest_log(lint_report(lint, place,
                                "cryoSPARC's worker writes job.log too, so its lines and Slurm's, "
                                "such as why the job was killed, can overwrite each other"),
                    lint, argument);
}

static void check_shared_logs(Lint *lint)
{
    lane_check_options(lint, check_shared);
}

const Rule lane_log_shared_rule = {
    .name = "lane-log-shared",
    .summary = "Slurm and cryoSPARC's worker write the same log",
    .explanation = "The worker's command opens job.log by itself. When Slurm opens it as well, "
                   "each writes from its own position in the file, and Slurm's last words about a "
                   "time limit or memory can land on top of the worker's first.",
    .severity = SBGEN_NOTE,
    .example = CRYOSPARC_EXAMPLE("#SBATCH --output={{ job_log_path_abs }}\n",
                                 "#SBATCH --output={{ job_dir_abs }}/slurm-%j.out\n"),
    .check = check_shared_logs,
};
