/* Where slurm.conf and gres.conf disagree. */
#include "rules/configuration/gres_tally.h"

#define FOUR_GPUS "GresTypes=gpu\nNodeName=g1 Gres=gpu:4\n--- gres.conf\n"
#define FOUR_A100 "GresTypes=gpu\nNodeName=g1 Gres=gpu:a100:4\n--- gres.conf\n"
#define FOUR_FILES "Name=gpu File=/dev/nvidia[0-3]\n"

static const char *nodes_of(Lint *lint, const GresTally *tally)
{
    return hosts_text(lint->arena, &tally->view->hosts);
}

static const char *place_of(Lint *lint, const GresTally *tally)
{
    return place_text(lint, tally->line->line->file, tally->line->line->span);
}

static void soften_if_doubtful(Finding *finding, const GresTally *tally, sbgen_severity severity)
{
    if (!tally->is_doubtful)
        return;
    finding->severity = severity;
    finding_help(finding,
                 "if these nodes have this gres.conf too, start each of its lines with the "
                 "NodeName that it is for");
}

static void report_too_few(Lint *lint, const GresTally *tally)
{
    Finding *finding = report_item(
        lint, tally->declared,
        "slurm.conf gives %s %" PRId64 " %.*s%s%.*s, but %s lists %" PRId64 "; %s",
        nodes_of(lint, tally), tally->wanted, STR_ARG(tally->name), tally->type.len ? ":" : "",
        STR_ARG(tally->type), place_of(lint, tally), tally->found,
        tally->line->file.entry ? "the nodes will be invalid and take no jobs"
                                : "slurmd will not start");
    finding_help(finding, "make both files say what the node has; /dev/nvidia[0-3] is four cards");
    soften_if_doubtful(finding, tally, SBGEN_WARNING);
}

static void check_too_few(Lint *lint)
{
    gres_tally_each(lint, TALLY_TOO_FEW, report_too_few);
}

const Rule gres_count_too_low_rule = {
    .name = "gres-count-too-low",
    .summary = "gres.conf lists fewer devices than slurm.conf promises",
    .explanation =
        "The node registers with \"count reported lower than configured\", and is drained.",
    .severity = SBGEN_ERROR,
    .example = {.bad = FOUR_GPUS "Name=gpu File=/dev/nvidia[0-1]\n", .good = FOUR_GPUS FOUR_FILES},
    .check = check_too_few,
};

static void report_too_many(Lint *lint, const GresTally *tally)
{
    Finding *finding =
        report_item(lint, tally->declared,
                    "%s lists %" PRId64 " %.*s for %s, but slurm.conf gives %" PRId64
                    ", so %" PRId64 " will be ignored",
                    place_of(lint, tally), tally->found, STR_ARG(tally->name),
                    nodes_of(lint, tally), tally->wanted, tally->found - tally->wanted);
    finding_help(finding,
                 "give the node all of them, as in `Gres=%.*s:%" PRId64
                 "`; with no count it has one",
                 STR_ARG(tally->name), tally->found);
    if (!tally->is_doubtful && str_equal(item_text(tally->declared), tally->name))
        finding_edit(finding, SBGEN_FIX_UNSAFE, tally->declared.entry->value_span,
                     str_format(lint->arena, "%.*s:%" PRId64, STR_ARG(tally->name), tally->found));
    soften_if_doubtful(finding, tally, tally->wanted ? SBGEN_WARNING : SBGEN_NOTE);
}

static void check_too_many(Lint *lint)
{
    gres_tally_each(lint, TALLY_TOO_MANY, report_too_many);
}

const Rule gres_devices_ignored_rule = {
    .name = "gres-devices-ignored",
    .summary = "gres.conf lists more devices than slurm.conf gives the node",
    .explanation =
        "The count in slurm.conf decides, and slurmd leaves the rest out. A node that lacks the "
        "device files altogether cannot start slurmd.",
    .severity = SBGEN_WARNING,
    .fix = SBGEN_FIX_UNSAFE,
    .example = {.bad = "GresTypes=gpu\nNodeName=g1 Gres=gpu\n--- gres.conf\n" FOUR_FILES,
                .good = FOUR_GPUS FOUR_FILES},
    .check = check_too_many,
};

static void report_wrong_type(Lint *lint, const GresTally *tally)
{
    Str own = item_text(tally->line->type);
    Finding *finding =
        report_item(lint, tally->declared,
                    "no line of gres.conf has Type=%.*s for %s (%s has %s%.*s); the nodes will "
                    "report too few, and be invalid",
                    STR_ARG(tally->type), nodes_of(lint, tally), place_of(lint, tally),
                    own.len ? "" : "no type", STR_ARG(own));
    finding_help(finding, "spell the type alike in both files");
    soften_if_doubtful(finding, tally, SBGEN_WARNING);
}

static void check_wrong_type(Lint *lint)
{
    gres_tally_each(lint, TALLY_WRONG_TYPE, report_wrong_type);
}

const Rule gres_type_mismatch_rule = {
    .name = "gres-type-mismatch",
    .summary = "a GRES's type differs between slurm.conf and gres.conf",
    .explanation =
        "Devices count only under the type that slurm.conf gives. Slurm's own message does not "
        "mention types: it reads \"count reported lower than configured\".",
    .severity = SBGEN_ERROR,
    .example = {.bad = FOUR_A100 FOUR_FILES,
                .good = FOUR_A100 "Name=gpu Type=a100 File=/dev/nvidia[0-3]\n"},
    .check = check_wrong_type,
};

static void report_type_dropped(Lint *lint, const GresTally *tally)
{
    Str type = item_text(tally->line->type);
    finding_help(report_item(lint, tally->declared,
                             "%s has Type=%.*s, but without it here jobs cannot ask "
                             "for that type",
                             place_of(lint, tally), STR_ARG(type)),
                 "write the type here too, as in `Gres=%.*s:%.*s:COUNT`", STR_ARG(tally->name),
                 STR_ARG(type));
}

static void check_type_dropped(Lint *lint)
{
    gres_tally_each(lint, TALLY_TYPE_DROPPED, report_type_dropped);
}

const Rule gres_type_dropped_rule = {
    .name = "gres-type-dropped",
    .summary = "a GRES has a type in gres.conf but none in slurm.conf",
    .explanation =
        "The node works, but offers its devices without a type, so --gres=gpu:TYPE:1 is refused.",
    .severity = SBGEN_WARNING,
    .example = {.bad = FOUR_GPUS "Name=gpu Type=a100 File=/dev/nvidia[0-3]\n",
                .good = FOUR_A100 "Name=gpu Type=a100 File=/dev/nvidia[0-3]\n"},
    .check = check_type_dropped,
};

static void report_no_files(Lint *lint, const GresTally *tally)
{
    bool is_fatal =
        str_is(tally->name, "gpu") && release_has(lint->release, FACT_GPUS_NEED_DEVICE_FILES);
    Finding *finding = report_item(lint, tally->line ? tally->line->name : tally->declared,
                                   "gres.conf gives the %.*s of %s no device files, so %s",
                                   STR_ARG(tally->name), nodes_of(lint, tally),
                                   is_fatal ? "the nodes will report none, and be invalid"
                                            : "jobs are not told which device is theirs");
    finding->severity = is_fatal ? SBGEN_ERROR : SBGEN_WARNING;
    Str numbers = tally->wanted > 1 ? str_format(lint->arena, "[0-%" PRId64 "]", tally->wanted - 1)
                                    : STR("0");
    if (str_is(tally->name, "gpu"))
        finding_help(finding, "write `NodeName=%s Name=gpu File=/dev/nvidia%s`, or use AutoDetect",
                     nodes_of(lint, tally), numbers.ptr);
    else
        finding_help(finding,
                     "list the devices with File, or add Flags=CountOnly if it is a mere count");
}

static void check_no_files(Lint *lint)
{
    gres_tally_each(lint, TALLY_NO_LINE, report_no_files);
    gres_tally_each(lint, TALLY_NO_FILES, report_no_files);
}

const Rule gres_without_device_files_rule = {
    .name = "gres-without-device-files",
    .summary = "a node's GPUs or other devices have no File in gres.conf",
    .explanation =
        "Slurm needs the device files to say which card is whose, and to fence the others. slurmd "
        "leaves out GPUs that have none.",
    .severity = SBGEN_ERROR,
    .example = {.bad = FOUR_GPUS "Name=gpu Count=4\n", .good = FOUR_GPUS FOUR_FILES},
    .check = check_no_files,
};

static void report_conflict(Lint *lint, const GresTally *tally)
{
    finding_help(
        report_item(lint, tally->line->name, "%s; slurmd will not start on %s", tally->conflict,
                    nodes_of(lint, tally)),
        "list each device once, on lines that all have the same keys; a line without NodeName "
        "applies to every node");
}

static void check_conflicts(Lint *lint)
{
    gres_tally_each(lint, TALLY_CONFLICT, report_conflict);
    VEC_EACH (node, lint->slurm_files->nodes)
        VEC_EACH (untyped, node->hardware.gres)
            if (!untyped->type.len && gres_total(&node->hardware, untyped->name) > untyped->count)
                finding_help(
                    report_item(
                        lint, definition_item(&node->definition, "Gres"),
                        "some %.*s here have a type and others do not; slurmd will not start",
                        STR_ARG(untyped->name)),
                    "give a type to all or to none");
}

const Rule gres_records_conflict_rule = {
    .name = "gres-records-conflict",
    .summary = "a node's records of one GRES repeat or contradict each other",
    .explanation =
        "For one node and one name, all records must have a File or none, and a Type or none, and "
        "no device may come twice.",
    .severity = SBGEN_ERROR,
    .example = {.bad = FOUR_GPUS "Name=gpu File=/dev/nvidia0\n" FOUR_FILES,
                .good = FOUR_GPUS FOUR_FILES},
    .check = check_conflicts,
};
