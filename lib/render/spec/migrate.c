#include "render/spec/migrate.h"

#include "convert/convert.h"
#include "lint/change_edit.h"
#include "lint/edits.h"
#include "lint/registry.h"
#include "render/output/header.h"
#include "render/output/lint_output.h"

enum {
    MOST_REPAIR_ROUNDS = 4, /* one fix can uncover the next fault */
    MOST_REPAIR_NOTES = 100,
};

void migrate_load(JobSpec *spec, const Source *script)
{
    Arena *arena = spec->arena;
    Source *fixed = ARENA_NEW(arena, Source);
    Conversion conversion = convert_script(arena, spec->context, script, spec->release);
    *fixed = (Source){script->path, conversion.text};
    spec->script = fixed;
    spec->is_converted = conversion.scheduler;
    spec->script_repairs = conversion.notes;
    spec->loaded.vram_mib = conversion.vram_mib;
    for (int round = 0; round < MOST_REPAIR_ROUNDS; round++) {
        FindingList findings = lint_output_script(arena, *spec->context, fixed->text);
        FileReport file = {.source = fixed};
        VEC_EACH (finding, findings) {
            if ((*finding)->severity != SBGEN_ERROR || (*finding)->fix != SBGEN_FIX_SAFE ||
                !rule_answers_to((*finding)->rule, STR("syntax")))
                continue;
            VEC_PUSH(arena, file.findings, *finding);
            Str note = str_format(arena, "fixed: %.*s [%s]", STR_ARG((*finding)->message),
                                  (*finding)->rule->name);
            if (spec->script_repairs.count < conversion.notes.count + MOST_REPAIR_NOTES &&
                !str_list_has(&spec->script_repairs, note))
                VEC_PUSH(arena, spec->script_repairs, note);
        }
        if (!file.findings.count)
            return;
        fixed->text = edits_apply_fixes(arena, &file, SBGEN_FIX_SAFE);
    }
}

Request migrate_read(Arena *arena, const Source *script, Release *release)
{
    const Header *header = header_read(arena, script->text, release);
    const Job *job = job_read(arena, header, &isolated_host, NULL, release);
    if (job->requests.count > 1)
        arena_fail(
            arena, SBGEN_ERROR_REFUSED,
            "%s is a heterogeneous job, which sbgen cannot migrate. `sbgen lint` says what to change in it",
            script->path);
    return job->requests.items[0];
}

static bool changes_body(const SpecLayer *layer)
{
    const JobBody *body = &layer->body;
    return layer->templates.count || body->conda.len || body->venv.len || body->command.count ||
           body->shell_command.len || body->modules.count || body->environment.count ||
           body->setup.count || body->parameters.count || layer->swept.count || layer->sheet ||
           layer->throttle;
}

Draft migrate_normalise(const JobSpec *spec, const SpecLayer *layer)
{
    Arena *arena = spec->arena;
    if (changes_body(layer))
        arena_fail(arena, SBGEN_ERROR_USAGE,
                   "%s keeps its own commands, so only sbatch's options and "
                   "--vram can be given with it",
                   spec->script->path);
    Request written = migrate_read(arena, spec->script, spec->release);
    Draft draft = job_spec_draft(spec, &spec->asked, LAYOUT_ANY);
    OPTION_EACH (option) {
        const Setting *before = written.settings[option->id],
                      *after = spec->asked.settings[option->id];
        if (after ? after->argument->origin != ORIGIN_DIRECTIVE : before != NULL)
            draft_record(&draft, SBGEN_FIX_SAFE, option->id, before, STR("as you asked"));
    }
    return normalise(draft, false);
}

Str migrate_write(const JobSpec *spec, const Draft *draft)
{
    Arena *arena = spec->arena;
    Request written = migrate_read(arena, spec->script, spec->release);
    ChangeList changes = draft_changes(draft);
    Finding finding = {.arena = arena, .source = spec->script};
    if (!finding_edit_changes(&finding, &written, &changes))
        arena_fail(arena, SBGEN_ERROR_REFUSED,
                   "%s needs a change in a line that is not an #SBATCH directive: %s",
                   spec->script->path, changes_advice(arena, &changes).ptr);
    VEC_EACH (argument, spec->given.options)
        if (!argument->option)
            finding_edit(&finding, SBGEN_FIX_SAFE, (Span){written.header.end, written.header.end},
                         str_format(arena, "#SBATCH %s\n", header_directive(arena, argument).ptr));

    FileReport file = {.source = spec->script};
    VEC_PUSH(arena, file.findings, &finding);
    return edits_apply_fixes(arena, &file, SBGEN_FIX_UNSAFE);
}
