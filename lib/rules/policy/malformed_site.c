#include "lint/rule.h"

static void check(Lint *lint)
{
    const Site *site = lint->context->site;
    if (!site->malformed || !lint->context->named_site ||
        request_has(&lint->job->requests.items[0], OPT_CLUSTERS))
        return;
    finding_help(lint_report(lint, span_line(lint->text, 0),
                             "this job was not checked against the cluster, whose configuration is "
                             "malformed: %s",
                             site->malformed),
                 "`sbgen cluster check %s` lists what to correct", site->slurm_conf);
}

const Rule malformed_site_rule = {
    .name = "malformed-site",
    .summary =
        "the slurm.conf that --site names is malformed, so the job is not checked against it",
    .explanation =
        "With a line of slurm.conf unread, sbgen would not know some nodes or limits, and "
        "would reject sound jobs. It leaves the whole cluster out instead, and runs the "
        "checks that need none. This finding keeps that from passing unseen in CI.",
    .severity = SBGEN_WARNING,
    .example = {.bad = "#SBATCH --partition=main\n./simulate\n",
                .good = "# A job for another cluster needs nothing from that file.\n"
                        "#SBATCH --clusters=other\n./simulate\n",
                .cluster = "NodeName=n[1-4 CPUs=8\n"},
    .check = check,
};
