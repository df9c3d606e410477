#include "lint/supersede.h"

#include "base/memory/map.h"
#include "base/number.h"

/* What a finding is about. Two are about the same thing when the keys are equal and the spans
 * overlap. */
typedef struct {
    Str key;
    Span span;
    Finding *finding;
    ReleaseSet *hidden_on; /* NULL for the finding that supersedes */
} Topic;

/* The findings of one rule. */
typedef struct {
    FindingList findings;
    VEC(ReleaseSet) hidden_on; /* for each */
    size_t next;
} RuleFindings;

static Topic topic_of(Finding *finding, Sameness when, ReleaseSet *hidden_on)
{
    Topic topic = {.span = {0, SIZE_MAX}, .finding = finding, .hidden_on = hidden_on};
    if (when == SAME_PLACE) {
        topic.key = str_of(finding->source->path);
        topic.span = finding->about.end ? finding->about : finding->span;
        topic.span.end += topic.span.end == topic.span.start;
    } else if (when == SAME_CAUSE) {
        topic.key = finding->cause.len ? finding->cause : finding->message;
    } else if (finding->component) {
        topic.span = (Span){finding->component, finding->component + 1};
    }
    return topic;
}

/* A superseding finding comes before each other one that ends after its start. */
static int compare_topics(const void *left, const void *right)
{
    const Topic *a = left, *b = right;
    int order = str_compare(a->key, b->key);
    order = order ? order
                  : compare_sizes(a->hidden_on ? a->span.end : a->span.start,
                                  b->hidden_on ? b->span.end : b->span.start);
    return order ? order : !a->hidden_on - !b->hidden_on;
}

static void hide(Arena *arena, const RuleFindings *strong, const RuleFindings *weak, Sameness when)
{
    VEC(Topic) topics = {0};
    VEC_EACH (finding, strong->findings)
        VEC_PUSH(arena, topics, topic_of(*finding, when, NULL));
    for (size_t i = 0; i < weak->findings.count; i++)
        VEC_PUSH(arena, topics, topic_of(weak->findings.items[i], when, &weak->hidden_on.items[i]));
    VEC_SORT(topics, compare_topics);
    /* How far the superseding findings so far reach, for each release and severity. */
    size_t reach[RELEASE_COUNT][SBGEN_ERROR + 1] = {0};
    VEC_EACH (topic, topics) {
        if (topic > topics.items && !str_equal(topic->key, topic[-1].key))
            memset(reach, 0, sizeof reach);
        const Finding *finding = topic->finding;
        for (unsigned release = 0; release < RELEASE_COUNT; release++) {
            size_t *ends = reach[release];
            if (topic->hidden_on && ends[finding->severity] > topic->span.start)
                *topic->hidden_on |= 1U << release;
            if (topic->hidden_on || !(finding->releases >> release & 1))
                continue;
            for (sbgen_severity severity = SBGEN_NOTE; severity <= finding->severity; severity++)
                ends[severity] =
                    topic->span.end > ends[severity] ? topic->span.end : ends[severity];
        }
    }
}

void drop_superseded(Arena *arena, FileReport *files, size_t count)
{
    Map by_rule = {0};
    VEC(const Rule *) rules = {0};
    for (FileReport *file = files; file < files + count; file++)
        VEC_EACH (finding, file->findings) {
            RuleFindings *same =
                map_ensure(arena, &by_rule, str_of((*finding)->rule->name), sizeof *same);
            if (!same->findings.count)
                VEC_PUSH(arena, rules, (*finding)->rule);
            VEC_PUSH(arena, same->findings, *finding);
            VEC_PUSH(arena, same->hidden_on, 0);
        }
    VEC_EACH (rule, rules)
        for (const Superseded *other = (*rule)->supersedes; other && other->rule; other++) {
            const RuleFindings *weak = map_get(&by_rule, str_of(other->rule));
            if (weak)
                hide(arena, map_get(&by_rule, str_of((*rule)->name)), weak, other->when);
        }
    for (FileReport *file = files; file < files + count; file++) {
        size_t kept = 0;
        VEC_EACH (finding, file->findings) {
            RuleFindings *same = map_get(&by_rule, str_of((*finding)->rule->name));
            if ((*finding)->releases & ~same->hidden_on.items[same->next++])
                file->findings.items[kept++] = *finding;
        }
        file->findings.count = kept;
    }
}
