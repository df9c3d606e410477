#include "rules/configuration/gres_tally.h"

#define LINES_OF(line, tally)                                                                      \
    VEC_EACH (line, (tally)->view->lines)                                                          \
        if (str_equal(item_text((*(line))->name), (tally)->name))

bool is_shared_gres(Str name)
{
    return str_is(name, "shard") || str_is(name, "mps");
}

static const char *conflict_between(const GresLine *first, const GresLine *line)
{
    if (!first->file.entry != !line->file.entry)
        return "some of a GRES's lines have a File and others do not";
    if (!first->type.entry != !line->type.entry)
        return "some of a GRES's lines have a Type and others do not";
    return line->file.entry || line->type.entry
               ? NULL
               : "the line repeats another, and neither has a File";
}

/* Counts the lines' GRES, and finds the first line that slurmd would stop at. */
static void add_up(Arena *arena, GresTally *tally)
{
    Hostlist devices = {0};
    const GresLine *first = NULL;
    LINES_OF(line, tally)
    {
        tally->conflict = first ? conflict_between(first, *line) : NULL;
        if (!tally->conflict && hostlist_intersect(arena, &devices, &(*line)->devices).count &&
            !line_item((*line)->line, "MultipleFiles").entry) {
            /* slurmd drops what is beyond the node's count before it looks for repeats. */
            if (tally->found >= tally->wanted)
                continue;
            tally->conflict = "a device file is listed twice for one node";
        }
        first = first ? first : *line;
        tally->line = tally->conflict ? *line : first;
        if (tally->conflict)
            return;
        hostlist_append(arena, &devices, &(*line)->devices);
        hostlist_sort(&devices);
        bool counts_files = (*line)->file.entry && !is_shared_gres(tally->name);
        tally->found =
            number_add(tally->found, counts_files ? (*line)->device_count : (*line)->amount);
    }
}

static int64_t found_of_type(Lint *lint, const GresTally *tally, Str type)
{
    int64_t found = 0;
    LINES_OF(line, tally)
    {
        Str own = item_text((*line)->type);
        if (str_equal(own, type) || (str_equal_nocase(own, type) &&
                                     !release_has(lint->release, FACT_GRES_TYPE_CASE_MATTERS)))
            found = number_add(found, (*line)->device_count);
    }
    return found;
}

static TallyFault compare_counts(const GresTally *tally)
{
    return tally->found < tally->wanted   ? TALLY_TOO_FEW
           : tally->found > tally->wanted ? TALLY_TOO_MANY
                                          : TALLY_SOUND;
}

static TallyFault compare_types(Lint *lint, GresTally *tally)
{
    bool is_typed = false;
    VEC_EACH (gres, tally->view->node->hardware.gres) {
        if (!str_equal(gres->name, tally->name) || !gres->type.len)
            continue;
        is_typed = true;
        int64_t found = found_of_type(lint, tally, gres->type);
        if (found >= gres->count)
            continue;
        tally->type = gres->type;
        tally->wanted = gres->count;
        tally->found = found;
        return found ? TALLY_TOO_FEW : TALLY_WRONG_TYPE;
    }
    TallyFault fault = compare_counts(tally);
    return !fault && !is_typed && tally->line->type.entry ? TALLY_TYPE_DROPPED : fault;
}

static TallyFault judge(Lint *lint, GresTally *tally)
{
    bool is_gpu = str_is(tally->name, "gpu"), is_detected = is_gpu && tally->view->detector.entry;
    bool is_device = is_gpu || str_is(tally->name, "nic") || str_is(tally->name, "mic");
    if (tally->conflict)
        return TALLY_CONFLICT;
    if (!tally->line)
        return is_device && !is_detected ? TALLY_NO_LINE : TALLY_SOUND;
    if (is_detected || !tally->wanted)
        return tally->found > tally->wanted ? TALLY_TOO_MANY : TALLY_SOUND;
    if (!tally->line->file.entry) {
        if (is_gpu || (is_device && !item_has(line_item(tally->line->line, "Flags"), "CountOnly")))
            return TALLY_NO_FILES;
        /* slurmd makes up for what a mere count lacks with a second record, and a shared GRES
         * may have only one. */
        if (is_shared_gres(tally->name) && tally->line->count.entry && tally->found < tally->wanted)
            return TALLY_TOO_FEW;
        return tally->found > tally->wanted && tally->line->count.entry ? TALLY_TOO_MANY
                                                                        : TALLY_SOUND;
    }
    return is_shared_gres(tally->name) ? compare_counts(tally) : compare_types(lint, tally);
}

typedef VEC(GresTally) Tallies;

static void add_tally(Lint *lint, Tallies *tallies, const GresView *view, Str name, StrList *seen)
{
    if (str_list_has(seen, name))
        return;
    VEC_PUSH(lint->arena, *seen, name);
    Item declared = definition_item(&view->node->definition, "Gres");
    GresTally tally = {
        .view = view,
        .name = name,
        .declared = declared.entry ? declared : view->node->definition.name,
        .wanted = gres_total(&view->node->hardware, name),
    };
    add_up(lint->arena, &tally);
    tally.fault = judge(lint, &tally);
    VEC_PUSH(lint->arena, *tallies, tally);
}

void gres_tally_each(Lint *lint, TallyFault fault, TallyReporter *report)
{
    const SlurmFiles *files = lint->slurm_files;

    if (!files->gres_is_complete || !files->is_complete)
        return;
    Tallies tallies = {0};
    VEC_EACH (view, files->gres_views) {
        StrList seen = {0};
        VEC_EACH (gres, view->node->hardware.gres)
            add_tally(lint, &tallies, view, gres->name, &seen);
        VEC_EACH (line, view->lines)
            add_tally(lint, &tallies, view, item_text((*line)->name), &seen);
    }
    /* Lines without a NodeName that suit some node may be that node's own copy of the file. */
    Map suited = {0};
    VEC_EACH (tally, tallies)
        if (tally->line && !tally->line->nodes.entry && tally->fault == TALLY_SOUND)
            map_add(lint->arena, &suited, tally->name);
    Map types = item_words(lint->arena, files_setting(files, "GresTypes"));
    bool is_one_file = item_has(files_setting(files, "SlurmctldParameters"), "enable_configless");
    VEC_EACH (tally, tallies) {
        tally->is_doubtful = !is_one_file && tally->line && !tally->line->nodes.entry &&
                             map_get(&suited, tally->name);
        if (tally->fault == fault && words_have(lint->arena, &types, tally->name))
            report(lint, tally);
    }
}
