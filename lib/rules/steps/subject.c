#include "lint/body.h"

extern const Rule step_typographic_character_rule;
extern const Rule invalid_step_option_rule;
extern const Rule invalid_step_value_rule;
extern const Rule step_without_command_rule;
extern const Rule invalid_sbatch_line_rule;
extern const Rule step_needs_shell_rule;
extern const Rule step_memory_options_clash_rule;
extern const Rule step_drops_hint_rule;
extern const Rule step_exceeds_nodes_rule;
extern const Rule step_exceeds_cpus_rule;
extern const Rule step_exceeds_memory_rule;
extern const Rule step_exceeds_gpus_rule;
extern const Rule step_exceeds_components_rule;
extern const Rule idle_components_rule;
extern const Rule step_loses_cpus_per_task_rule;
extern const Rule cpus_variable_overwritten_rule;
extern const Rule step_shares_file_rule;
extern const Rule background_shares_file_rule;
extern const Rule steps_run_in_turn_rule;
extern const Rule steps_not_in_background_rule;
extern const Rule srun_mpirun_rule;
extern const Rule mpirun_srun_rule;
extern const Rule srun_inside_srun_rule;
extern const Rule export_drops_path_rule;
extern const Rule not_exported_rule;
extern const Rule setting_not_exported_rule;
extern const Rule expanded_by_outer_shell_rule;
extern const Rule host_named_too_early_rule;
extern const Rule launcher_drains_loop_rule;
extern const Rule background_without_wait_rule;
extern const Rule wait_too_short_rule;

static const Rule *const rules[] = {
    &step_typographic_character_rule,
    &invalid_step_option_rule,
    &invalid_step_value_rule,
    &step_without_command_rule,
    &invalid_sbatch_line_rule,
    &step_needs_shell_rule,
    &step_memory_options_clash_rule,
    &step_drops_hint_rule,
    &step_exceeds_nodes_rule,
    &step_exceeds_cpus_rule,
    &step_exceeds_memory_rule,
    &step_exceeds_gpus_rule,
    &step_exceeds_components_rule,
    &idle_components_rule,
    &step_loses_cpus_per_task_rule,
    &cpus_variable_overwritten_rule,
    &step_shares_file_rule,
    &background_shares_file_rule,
    &steps_run_in_turn_rule,
    &steps_not_in_background_rule,
    &srun_mpirun_rule,
    &mpirun_srun_rule,
    &srun_inside_srun_rule,
    &export_drops_path_rule,
    &not_exported_rule,
    &setting_not_exported_rule,
    &expanded_by_outer_shell_rule,
    &host_named_too_early_rule,
    &launcher_drains_loop_rule,
    &background_without_wait_rule,
    &wait_too_short_rule,
    NULL,
};

static bool has_body(Lint *lint)
{
    return lint_body(lint);
}

const Subject steps_subject = {
    .name = "steps",
    .summary = "srun steps against the allocation",
    .scope = SCOPE_SCRIPT,
    .prepare = has_body,
    .rules = rules,
};
