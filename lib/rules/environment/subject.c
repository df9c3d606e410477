#include "lint/rule.h"

extern const Rule conda_without_setup_rule, module_without_setup_rule, activation_not_sourced_rule,
    setup_in_subshell_rule, script_folder_is_spool_rule, results_left_in_tmpdir_rule,
    tmpdir_on_first_node_rule, signal_never_handled_rule, trap_blocked_by_foreground_rule,
    signal_lead_exceeds_limit_rule, requeue_forbidden_rule, requeue_empties_log_rule,
    signal_never_sent_rule, missing_log_folder_rule, preload_too_late_rule,
    anomaly_detection_on_rule, conda_cuda_without_gpu_rule, body_too_large_rule,
    environment_bypassed_rule, setup_too_late_rule, modules_purged_rule, misspelt_setting_rule,
    work_never_starts_rule;

static const Rule *const rules[] = {
    &conda_without_setup_rule,
    &module_without_setup_rule,
    &activation_not_sourced_rule,
    &setup_in_subshell_rule,
    &script_folder_is_spool_rule,
    &results_left_in_tmpdir_rule,
    &tmpdir_on_first_node_rule,

    &signal_never_handled_rule,
    &trap_blocked_by_foreground_rule,
    &signal_lead_exceeds_limit_rule,
    &requeue_forbidden_rule,
    &requeue_empties_log_rule,
    &signal_never_sent_rule,
    &missing_log_folder_rule,
    &preload_too_late_rule,
    &anomaly_detection_on_rule,
    &conda_cuda_without_gpu_rule,
    &body_too_large_rule,
    &setup_too_late_rule,
    &environment_bypassed_rule,
    &modules_purged_rule,
    &misspelt_setting_rule,
    &work_never_starts_rule,
    NULL,
};

const Subject environment_subject = {
    .name = "environment",
    .summary = "the shell, files and signals of a batch job",
    .scope = SCOPE_SCRIPT,
    .rules = rules,
};
