/* The `policy` section of a profile. */
#include "cluster/profile/option_name.h"
#include "cluster/profile/profile.h"
#include "slurm/values/memory.h"

#define ENTRY_KEYS(...) WORDS(__VA_ARGS__, "partitions", "message", "severity")

typedef VEC(const YamlNode *) PolicyEntries;

static YamlText text_of(Arena *arena, const YamlNode *entry, const char *key)
{
    return yaml_text(arena, yaml_child(entry, key));
}

/* The entries of one list. `keys` and `required` are as for yaml_expect_keys. */
static PolicyEntries entries_of(Arena *arena, const YamlNode *section, const char *key,
                                const char *const *keys, size_t required)
{
    const YamlNode *list = yaml_child(section, key);
    PolicyEntries entries = {0};
    yaml_expect_entries(arena, list, keys[0]);
    if (list)
        VEC_EACH (entry, list->children) {
            yaml_expect_keys(arena, *entry, keys, required);
            VEC_PUSH(arena, entries, *entry);
        }
    return entries;
}

static PolicyTerms terms_of(Arena *arena, const YamlNode *entry, sbgen_severity usual)
{
    int severity = yaml_choice(arena, text_of(arena, entry, "severity"), severity_words,
                               (int)usual - SBGEN_NOTE);
    return (PolicyTerms){yaml_word_list(arena, yaml_child(entry, "partitions")),
                         str_trim(str_of(text_of(arena, entry, "message").text)),
                         (sbgen_severity)(SBGEN_NOTE + severity)};
}

static OptionList options_of(Arena *arena, const YamlNode *node)
{
    OptionList options = {0};
    YamlTexts names = yaml_words(arena, node);
    VEC_EACH (name, names)
        VEC_PUSH(arena, options, option_in_yaml(arena, name->node, str_of(name->text)));
    if (node && options.count == 0)
        yaml_fail(arena, node, "a value is needed here");
    return options;
}

static const Pattern *pattern_of(Arena *arena, YamlText source)
{
    if (!source.text)
        return NULL;
    Str problem;
    const Pattern *pattern = pattern_compile(arena, str_of(source.text), PATTERN_WHOLE, &problem);
    if (!pattern)
        yaml_fail(arena, source.node, "not a valid pattern: %s", problem.ptr);
    return pattern;
}

static int64_t size_of(Arena *arena, YamlText value)
{
    int64_t mib = 0;
    if (value.text && (!memory_parse(str_of(value.text), &mib) || mib <= 0))
        yaml_fail(arena, value.node, "expected a size such as 40G, not '%.100s'", value.text);
    return mib;
}

static void add_option_policies(Arena *arena, OptionPolicies *policies, PolicyEntries entries,
                                sbgen_severity usual)
{
    VEC_EACH (each, entries) {
        const YamlNode *entry = *each;
        OptionPolicy policy = {terms_of(arena, entry, usual),
                               options_of(arena, yaml_child(entry, "option")),
                               pattern_of(arena, text_of(arena, entry, "pattern")),
                               str_of(text_of(arena, entry, "pattern").text)};
        VEC_EACH (option, policy.options)
            if (policy.pattern && (*option)->arity == TAKES_NOTHING)
                yaml_fail(arena, yaml_child(entry, "pattern"),
                          "--%s takes no value for a pattern to match", (*option)->name.ptr);
        VEC_PUSH(arena, *policies, policy);
    }
}

static SpankOption spank_option_of(Arena *arena, const YamlNode *entry)
{
    static const char *const arities[] = {[TAKES_NOTHING] = "none",
                                          [TAKES_VALUE] = "required",
                                          [TAKES_OPTIONAL_VALUE] = "optional",
                                          NULL};
    Str name = str_of(text_of(arena, entry, "option").text);
    str_take(&name, "--");
    if (!name.len || str_has(name, '=') || str_has(name, ' ') || str_has(name, ','))
        yaml_fail(arena, yaml_child(entry, "option"),
                  "expected one option's name, such as container-image");
    return (SpankOption){
        terms_of(arena, entry, SBGEN_ERROR), name,
        (Arity)yaml_choice(arena, text_of(arena, entry, "value"), arities, TAKES_VALUE),
        pattern_of(arena, text_of(arena, entry, "pattern")),
        str_of(text_of(arena, entry, "pattern").text)};
}

static GpuSyntax gpu_syntax_of(Arena *arena, const YamlNode *entry)
{
    GpuSyntax syntax = {terms_of(arena, entry, SBGEN_ERROR),
                        options_of(arena, yaml_child(entry, "accepted")),
                        yaml_flag(arena, text_of(arena, entry, "needs_type"), false)};
    VEC_EACH (option, syntax.accepted)
        if (!option_asks_for_gpus((*option)->id))
            yaml_fail(arena, yaml_child(entry, "accepted"),
                      "--%s does not ask for GPUs; expected gres, gpus, gpus-per-node, "
                      "gpus-per-task, gpus-per-socket or tres-per-task",
                      (*option)->name.ptr);
    return syntax;
}

static GpuShare gpu_share_of(Arena *arena, const YamlNode *entry)
{
    GpuShare share = {.terms = terms_of(arena, entry, SBGEN_ERROR),
                      .gpu_type = str_of(text_of(arena, entry, "type").text),
                      .cpus = yaml_number(arena, text_of(arena, entry, "cpus"), 0),
                      .memory_mib = size_of(arena, text_of(arena, entry, "memory")),
                      .max_cpus = yaml_number(arena, text_of(arena, entry, "max_cpus"), 0),
                      .max_memory_mib = size_of(arena, text_of(arena, entry, "max_memory"))};
    if (share.max_cpus && share.cpus > share.max_cpus)
        yaml_fail(arena, yaml_child(entry, "cpus"), "this is more than max_cpus");
    if (share.max_memory_mib && share.memory_mib > share.max_memory_mib)
        yaml_fail(arena, yaml_child(entry, "memory"), "this is more than max_memory");
    return share;
}

static void add_vram_sizes(Arena *arena, VramSizes *sizes, const YamlNode *map)
{
    enum {
        SMALLEST_CARD_MIB = 512
    };
    if (!map)
        return;
    yaml_expect(arena, map, YAML_KIND_MAP);
    VEC_EACH (child, map->children) {
        VramSize size = {(*child)->key, size_of(arena, yaml_text(arena, *child))};
        if (size.mib < SMALLEST_CARD_MIB)
            yaml_fail(arena, *child, "expected a card's memory with its unit, such as 40G");
        VEC_PUSH(arena, *sizes, size);
    }
}

static void add_vram(Arena *arena, VramPolicy *vram, const YamlNode *section)
{
    static const char *const ways[] = {"gres", "feature", "type", NULL};
    yaml_expect_keys(arena, section, WORDS("ask_by", "gres", "types", "features"), 0);
    if (!vram->ask_by)
        vram->ask_by = (VramAsk)(VRAM_ASK_GRES +
                                 yaml_choice(arena, text_of(arena, section, "ask_by"), ways, -1));
    if (!vram->gres.len)
        vram->gres = str_of(text_of(arena, section, "gres").text);
    add_vram_sizes(arena, &vram->types, yaml_child(section, "types"));
    add_vram_sizes(arena, &vram->features, yaml_child(section, "features"));
}

void policy_read(Arena *arena, const YamlNode *section, Policy *policy)
{
    yaml_expect_keys(
        arena, section,
        WORDS("required", "forbidden", "patterns", "spank", "gpu_syntax", "per_gpu", "vram"), 0);
    /* An option that a script lacks may yet come from the command line. */
    add_option_policies(arena, &policy->required,
                        entries_of(arena, section, "required", ENTRY_KEYS("option"), 1),
                        SBGEN_WARNING);
    add_option_policies(arena, &policy->forbidden,
                        entries_of(arena, section, "forbidden", ENTRY_KEYS("option", "pattern"), 1),
                        SBGEN_ERROR);
    add_option_policies(arena, &policy->patterns,
                        entries_of(arena, section, "patterns", ENTRY_KEYS("option", "pattern"), 2),
                        SBGEN_ERROR);
    const YamlNode *spank = yaml_child(section, "spank"), *vram = yaml_child(section, "vram");
    policy->lists_spank |= spank && spank->kind == YAML_KIND_LIST;
    PolicyEntries entries =
        entries_of(arena, section, "spank", ENTRY_KEYS("option", "value", "pattern"), 1);
    VEC_EACH (entry, entries)
        VEC_PUSH(arena, policy->spank, spank_option_of(arena, *entry));
    entries = entries_of(arena, section, "gpu_syntax", ENTRY_KEYS("accepted", "needs_type"), 0);
    VEC_EACH (entry, entries)
        VEC_PUSH(arena, policy->gpu_syntax, gpu_syntax_of(arena, *entry));
    entries = entries_of(arena, section, "per_gpu",
                         ENTRY_KEYS("type", "cpus", "memory", "max_cpus", "max_memory"), 0);
    VEC_EACH (entry, entries)
        VEC_PUSH(arena, policy->per_gpu, gpu_share_of(arena, *entry));
    if (vram)
        add_vram(arena, &policy->vram, vram);
}

void policy_check_partitions(Arena *arena, const YamlNode *section, const Cluster *cluster)
{
    StrList known = {0};
    VEC_EACH (partition, cluster->partitions)
        VEC_PUSH(arena, known, partition->name);
    VEC_EACH (list, section->children)
        VEC_EACH (entry, (*list)->children) {
            YamlTexts names = yaml_words(
                arena, (*list)->kind == YAML_KIND_LIST ? yaml_child(*entry, "partitions") : NULL);
            VEC_EACH (name, names)
                if (!cluster_partition(cluster, str_of(name->text)))
                    yaml_fail_unknown(arena, name->node, "partition", str_of(name->text), &known);
        }
}
