/* The names of a pipeline's jobs, and who waits for whom. */
#include "render/pipeline/pipeline.h"

enum {
    LONGEST_NAME = 100
};

bool stage_read_key(Arena *arena, Stage *stage, Str key, const YamlNode *node)
{
    static const char *const types[] = {"afterok", "aftercorr", "afterany", "afternotok", NULL};
    if (str_is(key, "name") && !stage->name.len) {
        stage->name = str_of(yaml_text(arena, node).text);
        return true;
    }
    LIST_EACH (type, types) {
        if (!str_is(str_is(key, "after") ? STR("afterok") : key, *type))
            continue;
        YamlTexts names = yaml_words(arena, node);
        VEC_EACH (name, names)
            VEC_PUSH(arena, stage->dependencies, (Dependency){*type, *name, 0});
        return true;
    }
    return false;
}

/* It names a file, and is a word of submit.sh. */
static void require_good_name(Arena *arena, const Stage *stage)
{
    Str name = stage->name;
    if (!name.len || name.len > LONGEST_NAME || !is_name_char(name.ptr[0]) ||
        !str_is_made_of(name, "-."))
        yaml_fail(arena, stage->node,
                  "a job needs a name of up to %d letters, digits, _ and -, such as align",
                  LONGEST_NAME);
    if (str_is_nocase(name, "submit"))
        yaml_fail(arena, stage->node,
                  "the pipeline has its own " SUBMIT_SCRIPT ". Rename this job");
}

typedef struct {
    Stage *stage;
    size_t next; /* of its dependencies, to look at */
    bool is_open, is_placed;
    size_t index;
} Visit;

typedef VEC(Visit *) Visits;

static _Noreturn void fail_cycle(Arena *arena, const Visits *path, const Visit *again,
                                 const YamlNode *node)
{
    Buf names = buf_new(arena);
    VEC_EACH (visit, *path)
        if (names.len || *visit == again)
            buf_format(&names, "%.*s waits for ", STR_ARG((*visit)->stage->name));
    yaml_fail(arena, node, "these jobs form a cycle, so none can start: %s%.*s",
              buf_str(&names).ptr, STR_ARG(again->stage->name));
}

StageList stages_in_order(Arena *arena, const StageList *stages)
{
    Map by_name = {0};
    StrList names = {0};
    VEC_EACH (stage, *stages) {
        require_good_name(arena, *stage);
        void **slot = map_slot(arena, &by_name, (*stage)->name);
        if (*slot)
            yaml_fail(arena, (*stage)->node, "two jobs have the name %.*s",
                      STR_ARG((*stage)->name));
        Visit *visit = *slot = ARENA_NEW(arena, Visit);
        visit->stage = *stage;
        VEC_PUSH(arena, names, (*stage)->name);
    }
    StageList ordered = {0};
    Visits path = {0};
    VEC_EACH (name, names) {
        VEC_PUSH(arena, path, map_get(&by_name, *name));
        while (path.count) {
            Visit *visit = *VEC_LAST(path);
            visit->is_open = visit->next < visit->stage->dependencies.count;
            if (!visit->is_open) {
                if (!visit->is_placed) {
                    visit->index = ordered.count;
                    VEC_PUSH(arena, ordered, visit->stage);
                }
                visit->is_placed = true;
                path.count--;
                continue;
            }
            Dependency *dependency = &visit->stage->dependencies.items[visit->next];
            Visit *earlier = map_get(&by_name, str_of(dependency->name.text));
            if (!earlier)
                yaml_fail_unknown(arena, dependency->name.node, "job",
                                  str_of(dependency->name.text), &names);
            if (earlier->is_open)
                fail_cycle(arena, &path, earlier, dependency->name.node);
            dependency->stage = earlier->index;
            if (earlier->is_placed)
                visit->next++;
            else
                VEC_PUSH(arena, path, earlier);
        }
    }
    return ordered;
}
