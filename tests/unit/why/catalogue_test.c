#include "support/unit.h"

#include "why/diagnosis.h"

static const Context *isolated(Arena *arena)
{
    sbgen_options options = SBGEN_OPTIONS_INIT;
    options.isolated = true;
    return context_load(arena, &options);
}

static const Entry *entry_named(const Catalogue *catalogue, Str name)
{
    VEC_EACH (slot, catalogue->slots)
        if (str_equal(catalogue_entry(catalogue, *slot)->name, name))
            return (*slot)->entry;
    return NULL;
}

static Causes causes_of(Arena *arena, const Context *context, Str text)
{
    Inquiry *inquiry = inquiry_new(arena, context);
    inquiry_read_text(inquiry, "sample", text);
    return inquiry_conclude(inquiry);
}

/* A sample is a message, or else a state, an exit code or a reason. */
static Str sample_text(Arena *arena, const Catalogue *catalogue, const Slot *slot)
{
    const Entry *entry = slot->entry;
    const char *sample = entry->sample.ptr;
    VEC_EACH (phrase, entry->triggers[TRIGGER_TEXT])
        if (str_contains(entry->sample, phrase->ptr))
            return str_format(
                arena, "%s\n%s\n", sample,
                entry->with.count ? entry_named(catalogue, entry->with.items[0])->sample.ptr : "");
    if (catalogue_find(catalogue, TRIGGER_STATE, entry->sample))
        return str_format(arena, "JobId=7 JobState=%s", sample);
    if (is_digit(*sample))
        return str_format(arena, "JobId=7 JobState=FAILED ExitCode=%s", sample);
    return str_format(arena, "JobId=7 JobState=PENDING Reason=%s", sample);
}

static void each_sample_gives_its_own_cause_and_no_other(Arena *arena)
{
    const Context *context = isolated(arena);
    const Catalogue *catalogue = catalogue_load(arena, &context->site->config);
    Arena *scratch = arena_child(arena);
    assert_true(catalogue->slots.count > 100);
    VEC_EACH (slot, catalogue->slots) {
        const Entry *entry = catalogue_entry(catalogue, *slot);
        Causes causes = causes_of(scratch, context, sample_text(scratch, catalogue, *slot));
        if (causes.count != (entry->summary.len > 0))
            fail_msg("the sample of %s gives %zu causes", entry->name.ptr, causes.count);
        VEC_EACH (cause, causes) {
            assert_str(arena, cause->name, entry->name.ptr);
            assert_false(str_has(cause->summary, '{') || str_contains(cause->summary, "  "));
            assert_true(cause->explanation.len > 0);
            assert_true(cause->changes.count > 0 || cause->waiting == SBGEN_WAITING_IRRELEVANT);
        }
        arena_reset(scratch);
    }
}

static void names_are_unique_and_references_resolve(Arena *arena)
{
    const Catalogue *catalogue = catalogue_load(arena, &(Config){0});
    VEC_EACH (slot, catalogue->slots) {
        const Entry *entry = catalogue_entry(catalogue, *slot);
        assert_ptr_equal(entry_named(catalogue, entry->name), entry);
        VEC_EACH (name, entry->hides)
            assert_non_null(entry_named(catalogue, *name));
        VEC_EACH (name, entry->with)
            assert_non_null(entry_named(catalogue, *name));
    }
}

typedef struct {
    const Slot *slot;
    bool found;
} Search;

static void note_owner(void *owner, size_t offset, void *user)
{
    Search *search = user;
    (void)offset;
    search->found = search->found || owner == search->slot;
}

/* The index is made without a parser, so an entry that strays from the layout would be lost. */
static void the_index_holds_every_trigger(Arena *arena)
{
    const Catalogue *catalogue = catalogue_load(arena, &(Config){0});
    size_t counts[TRIGGER_COUNT] = {0};
    VEC_EACH (slot, catalogue->slots) {
        const Entry *entry = catalogue_entry(catalogue, *slot);
        for (Trigger trigger = 0; trigger < TRIGGER_COUNT; trigger++)
            counts[trigger] += entry->triggers[trigger].count;
        VEC_EACH (phrase, entry->triggers[TRIGGER_TEXT]) {
            for (int shift = 0; shift < 4; shift++) {
                Search search = {*slot, false};
                Str line = str_format(arena, "%.*s%s", shift, "~~~", phrase->ptr);
                phrases_search(catalogue->phrases, line, note_owner, &search);
                if (!search.found)
                    fail_msg("'%s' is not indexed", phrase->ptr);
            }
        }
    }
    for (Trigger trigger = TRIGGER_REASON; trigger < TRIGGER_COUNT; trigger++)
        assert_int_equal(catalogue->wildcards[trigger].count, counts[trigger]);
}

static void families_of_limits_name_what_they_limit(Arena *arena)
{
    static const char *const cases[][2] = {
        {"QOSMaxCpuPerUserLimit",
         "with this job, one user would hold more CPUs than the QOS allows"},
        {"MaxMemoryPerAccount",
         "with this job, one account would hold more memory than the QOS allows"},
        {"AssocMaxNodeMinutesPerJob",
         "the job asks for more nodes than its association allows one job"},
        {"QOSMinCpuNotSatisfied", "the job asks for less than its QOS's minimum of CPUs"},
        {"AssocGrpMemLimit", "with this job, the association would hold more memory than it may"},
        {"QOSResourceLimit", "with this job, the QOS would hold more resources than it may"},
        {"MaxJobsPerAccount", "as many jobs are running as the QOS allows at once"},
        {"AssocGrpCPUMinutesLimit", "too little is left of the association's budget for this job"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Causes causes = causes_of(arena, isolated(arena), str_of(cases[i][0]));
        assert_int_equal(causes.count, 1);
        assert_str(arena, causes.items[0].summary, cases[i][1]);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        ARENA_TEST(each_sample_gives_its_own_cause_and_no_other),
        ARENA_TEST(names_are_unique_and_references_resolve),
        ARENA_TEST(the_index_holds_every_trigger),
        ARENA_TEST(families_of_limits_name_what_they_limit),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
