#include "rules/configuration/running_match.h"

static void compare(Lint *lint, const Match *match, const char *key, int64_t configured)
{
    Item found = running_item(match, key);
    Item written = definition_item(&match->node->definition, key);
    if (item_number(found, configured) >= configured)
        return;
    finding_help(report_item(lint, written.entry ? written : match->node->definition.name,
                             "slurm.conf gives %s %s=%" PRId64
                             ", but slurmd finds %.*s (%s); the node will be drained",
                             hosts_text(lint->arena, &match->hosts), key, configured,
                             STR_ARG(item_text(found)),
                             place_text(lint, found.line->file, found.entry->value_span)),
                 "write no more than `slurmd -C` prints, or find the part that has failed");
}

static void check(Lint *lint)
{
    const SlurmFiles *files = lint->slurm_files;
    Item parameters = files_setting(files, "SlurmdParameters");
    if (item_has(parameters, "config_overrides") ||
        item_has(files_setting(files, "FastSchedule"), "2"))
        return;
    Matches matches = match_records(lint->arena, files, &files->probed);
    VEC_EACH (match, matches) {
        if (!match->node || !match->node->is_sound)
            continue;
        compare(lint, match, "CPUs", match->node->hardware.cpus);
        /* The site may allow a node to report less memory. */
        if (!str_contains(item_text(files_setting(files, "SlurmctldParameters")),
                          "node_reg_mem_percent"))
            compare(lint, match, "RealMemory", match->node->hardware.memory_mib);
    }
}

#define PROBED "--- slurmd-C.txt\nNodeName=n1 CPUs=32 RealMemory=128500\nUpTime=0-01:00:00\n"

const Rule node_smaller_than_configured_rule = {
    .name = "node-smaller-than-configured",
    .summary = "`slurmd -C` finds fewer CPUs or less memory than slurm.conf gives the node",
    .explanation = "The node is drained when it registers, for \"Low RealMemory\" or \"Low "
                   "socket*core*thread count\". A new kernel can leave a few megabytes less.",
    .severity = SBGEN_ERROR,
    .example = {.bad = "NodeName=n1 CPUs=32 RealMemory=130000\n" PROBED,
                .good = "NodeName=n1 CPUs=32 RealMemory=128000\n" PROBED},
    .check = check,
};
