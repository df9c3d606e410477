/* What is wrong within one line of gres.conf. */
#include "rules/configuration/gres_tally.h"

#define GRES_CONF "\n--- gres.conf\n"

static void check_count(Lint *lint)
{
    VEC_EACH (gres, lint->slurm_files->gres_lines) {
        if (!gres->count.entry || !gres->device_count || gres->amount == gres->device_count ||
            is_shared_gres(item_text(gres->name)) || str_has(item_text(gres->file), '*'))
            continue;
        finding_help(report_item(lint, gres->count,
                                 "Count is %" PRId64 ", but File lists %" PRId64
                                 " device%s; slurmd will not start",
                                 gres->amount, gres->device_count, plural(gres->device_count)),
                     "list every device, as in /dev/nvidia[0-3], and leave Count out");
    }
}

const Rule gres_count_not_files_rule = {
    .name = "gres-count-not-files",
    .summary = "a line's Count is not the number of its device files",
    .explanation =
        "With File, each file is one device. Only shard and mps may count several to a file.",
    .severity = SBGEN_ERROR,
    .example = {.bad = GRES_CONF "Name=gpu Count=4 File=/dev/nvidia0\n",
                .good = GRES_CONF "Name=gpu File=/dev/nvidia[0-3]\n"},
    .check = check_count,
};

static void check_multiple(Lint *lint)
{
    VEC_EACH (gres, lint->slurm_files->gres_lines) {
        Item several = line_item(gres->line, "MultipleFiles");
        if (several.entry &&
            (several.entry != gres->file.entry || hostlist_count(&gres->devices) == 1))
            finding_help(report_item(lint, several,
                                     "MultipleFiles takes two or more files, and no File beside "
                                     "it; slurmd will not start"),
                         "use File for cards with one device file each");
    }
}

const Rule gres_multiple_files_misused_rule = {
    .name = "gres-multiple-files-misused",
    .summary = "MultipleFiles names one file, or stands beside File",
    .explanation = "MultipleFiles lists the several files of one device, such as a MIG slice.",
    .severity = SBGEN_ERROR,
    .example = {.bad = GRES_CONF "Name=gpu MultipleFiles=/dev/nvidia0\n",
                .good = GRES_CONF "Name=gpu File=/dev/nvidia0\n"},
    .check = check_multiple,
};

static bool is_shared_by_all_cards(const Hostlist *devices)
{
    static const char *const files[] = {
        "/dev/nvidiactl",      "/dev/nvidia-uvm", "/dev/nvidia-uvm-tools",
        "/dev/nvidia-modeset", "/dev/kfd",        NULL};
    LIST_EACH (file, files)
        if (hostlist_has(devices, str_of(*file)))
            return true;
    return false;
}

static void check_files(Lint *lint)
{
    VEC_EACH (gres, lint->slurm_files->gres_lines) {
        bool is_relative = false;
        VEC_EACH (range, gres->devices)
            is_relative = is_relative || !str_starts(range->prefix, "/");
        Finding *finding = NULL;
        if (is_relative || str_has(item_text(gres->file), '*') ||
            str_has(item_text(gres->file), '{')) {
            finding = report_item(lint, gres->file,
                                  "File takes full paths and no wildcards, so slurmd will "
                                  "not find this device and will not start");
        } else if (is_shared_by_all_cards(&gres->devices) &&
                   !conf_entry(gres->line, "MultipleFiles")) {
            finding = report_item(lint, gres->file,
                                  "the driver's control file is no card: it would be given "
                                  "to one job, and fenced from the rest");
            finding->severity = SBGEN_WARNING;
        }
        if (finding)
            finding_help(finding, "list the cards themselves, as in `File=/dev/nvidia[0-3]`");
    }
}

const Rule gres_file_not_a_device_rule = {
    .name = "gres-file-not-a-device",
    .summary = "a File is not the device file of a card",
    .explanation =
        "File takes ranges in square brackets, but no shell wildcards. Files that every card needs, "
        "such as /dev/nvidiactl, do not belong in it.",
    .severity = SBGEN_ERROR,
    .example = {.bad = GRES_CONF "Name=gpu File=/dev/nvidia*\n",
                .good = GRES_CONF "Name=gpu File=/dev/nvidia[0-3]\n"},
    .check = check_files,
};

static bool is_known_detector(Lint *lint, Item detector)
{
    Str text = str_lower(lint->arena, item_text(detector));
    return str_contains(text, "nvml") || str_contains(text, "rsmi") || str_contains(text, "off") ||
           (str_contains(text, "oneapi") && release_has(lint->release, FACT_DETECTS_ONEAPI)) ||
           (str_contains(text, "nrt") && release_has(lint->release, FACT_DETECTS_NRT)) ||
           (str_contains(text, "nvidia") && release_has(lint->release, FACT_DETECTS_NVIDIA)) ||
           (str_contains(text, "full") && release_has(lint->release, FACT_DETECTS_FULL));
}

static void check_ignored(Lint *lint)
{
    VEC_EACH (gres, lint->slurm_files->gres_lines) {
        Item detector = line_item(gres->line, "AutoDetect");
        if (detector.entry && !is_known_detector(lint, detector))
            finding_help(
                report_item(lint, detector,
                            "Slurm knows no such way to detect GPUs, and detects none"),
                "write nvml for NVIDIA's cards (or nvidia, from Slurm 24.11), rsmi for AMD's, or "
                "oneapi for Intel's");
        else if (detector.entry && conf_line_is(gres->line, "Name"))
            finding_help(report_item(lint, detector,
                                     "AutoDetect is ignored on a line that starts with Name"),
                         "put it on a line of its own, or start the line with NodeName");
        else if (!detector.entry && !gres->name.entry && conf_line_is(gres->line, "NodeName") &&
                 lint->slurm_files->gres_is_complete)
            finding_help(report_item(lint, gres->nodes, "the line has no Name, and is ignored"),
                         "add `Name=gpu`");
    }
}

const Rule gres_line_ignored_rule = {
    .name = "gres-line-ignored",
    .summary = "a line of gres.conf, or its AutoDetect, has no effect",
    .explanation = "slurmd logs an error and carries on, so the node registers without its GPUs.",
    .severity = SBGEN_WARNING,
    .example = {.bad = GRES_CONF "AutoDetect=cuda\n", .good = GRES_CONF "AutoDetect=nvml\n"},
    .check = check_ignored,
};

static void check_links(Lint *lint)
{
    VEC_EACH (view, lint->slurm_files->gres_views) {
        int64_t cards = node_gpus(&view->node->hardware);
        VEC_EACH (gres, view->lines) {
            Item links = line_item((*gres)->line, "Links");
            int64_t count = 0, selves = 0;
            for (Str rest = item_text(links), link; str_next_field(&rest, ',', &link); count++)
                selves += str_is(link, "-1");
            if (count && cards && (count != cards || selves != 1) &&
                str_is(item_text((*gres)->name), "gpu"))
                finding_help(
                    report_item(lint, links,
                                "Links does not describe one card among %" PRId64
                                ", so Slurm will not use it, and may drain the node",
                                cards),
                    "give one number for each card of the node, with -1 for this card itself");
        }
    }
}

#define TWO_GPUS                                                                                   \
    "GresTypes=gpu\nNodeName=g1 CPUs=32 Sockets=2 CoresPerSocket=8 ThreadsPerCore=2 Gres=gpu:2" GRES_CONF

const Rule gres_links_invalid_rule = {
    .name = "gres-links-invalid",
    .summary = "a GPU's Links do not fit the node",
    .explanation = "Links is one row of a table of the connections between a node's cards.",
    .severity = SBGEN_WARNING,
    .example = {.bad = TWO_GPUS "Name=gpu File=/dev/nvidia0 Links=-1,2,0\n",
                .good = TWO_GPUS "Name=gpu File=/dev/nvidia0 Links=-1,2\n"},
    .check = check_links,
};

static bool are_whole_sockets(const Hostlist *cores, int64_t per_socket)
{
    /* A set's ranges also break where the numbers grow a digit. */
    for (size_t i = 0; i < cores->count; i++) {
        const HostRange *range = &cores->items[i];
        bool goes_on = i + 1 < cores->count && range[1].first == range->last + 1;
        bool went_on = i > 0 && range[-1].last + 1 == range->first;
        if ((!went_on && range->first % per_socket) || (!goes_on && (range->last + 1) % per_socket))
            return false;
    }
    return true;
}

static void check_binding(Lint *lint, const GresView *view, Item item)
{
    const NodeClass *hardware = &view->node->hardware;
    int64_t per_socket = hardware->cores_per_socket, cores = node_cores(hardware);
    Hostlist listed;
    if (!item.entry || !number_list_parse(lint->arena, item_text(item), &listed) || !listed.count)
        return;
    bool is_beyond = VEC_LAST(listed)->last >= cores;
    if (!is_beyond && are_whole_sockets(&listed, per_socket))
        return;
    bool is_fatal = release_has(lint->release, FACT_GRES_CORES_ARE_WHOLE_SOCKETS);
    Finding *finding = report_item(
        lint, item, "%s has cores 0-%" PRId64 ", %" PRId64 " to a socket, and this %s; %s",
        hosts_text(lint->arena, &view->hosts), cores - 1, per_socket,
        is_beyond ? "goes beyond them" : "is only part of a socket",
        is_fatal ? "the node will be invalid" : "jobs may be placed badly, or not at all");
    finding->severity = is_fatal ? SBGEN_ERROR : SBGEN_WARNING;
    finding_help(
        finding,
        "list all cores of the card's socket by Slurm's numbering, such as `Cores=0-%" PRId64
        "`; `nvidia-smi topo -m` prints thread ids instead",
        per_socket - 1);
}

static void check_cores(Lint *lint)
{
    VEC_EACH (view, lint->slurm_files->gres_views)
        VEC_EACH (gres, view->lines)
            if (gres_total(&view->node->hardware, item_text((*gres)->name)) &&
                (conf_entry((*gres)->line, "Cores") ||
                 release_has(lint->release, FACT_GRES_CORES_KEY)))
                check_binding(lint, view, (*gres)->cores);
}

const Rule gres_cores_not_sockets_rule = {
    .name = "gres-cores-not-sockets",
    .summary = "a GRES's Cores are not whole sockets of the node",
    .explanation =
        "Slurm numbers cores from 0, socket after socket, without threads. It schedules GPUs by "
        "socket, and from 24.11 invalidates a node whose Cores are anything else.",
    .severity = SBGEN_ERROR,
    .example = {.bad = TWO_GPUS "Name=gpu File=/dev/nvidia[0-1] Cores=0-7,16-23\n",
                .good = TWO_GPUS "Name=gpu File=/dev/nvidia[0-1] Cores=0-7\n",
                .release = 2411},
    .check = check_cores,
};

static void check_cpus(Lint *lint)
{
    VEC_EACH (gres, lint->slurm_files->gres_lines) {
        Item cpus = line_item(gres->line, "CPUs");
        if (!cpus.entry)
            continue;
        if (release_has(lint->release, FACT_GRES_CORES_KEY)) {
            finding_help(report_item(lint, cpus,
                                     "CPUs is an old name for Cores, and is read as core numbers, "
                                     "not thread ids"),
                         "write Cores with whole sockets, or leave the binding out");
            continue;
        }
        Finding *finding = report_item(lint, cpus,
                                       "a step gets this device only together with one of these "
                                       "CPUs, and otherwise waits");
        finding->severity = SBGEN_NOTE;
        finding_help(finding, "if steps that ask for it hang, try without CPUs");
    }
}

const Rule gres_bound_by_cpus_rule = {
    .name = "gres-bound-by-cpus",
    .summary = "gres.conf binds a device with CPUs",
    .explanation =
        "The numbers are Slurm's own, which are seldom those that the kernel or nvidia-smi shows. "
        "A wrong binding can leave a step waiting for CPUs that its job does not have.",
    .severity = SBGEN_WARNING,
    .example = {.bad = GRES_CONF "Name=gpu File=/dev/nvidia0 CPUs=0-7\n",
                .good = GRES_CONF "Name=gpu File=/dev/nvidia0 Cores=0-7\n"},
    .check = check_cpus,
};
