#include "lint/rule.h"

extern const Rule conda_without_setup_rule;
extern const Rule module_without_setup_rule;
extern const Rule activation_not_sourced_rule;
extern const Rule setup_in_subshell_rule;
extern const Rule script_folder_is_spool_rule;
extern const Rule results_left_in_tmpdir_rule;
extern const Rule tmpdir_on_first_node_rule;
extern const Rule heap_exceeds_memory_rule;
extern const Rule signal_never_handled_rule;
extern const Rule trap_blocked_by_foreground_rule;
extern const Rule signal_lead_exceeds_limit_rule;
extern const Rule requeue_forbidden_rule;
extern const Rule requeue_empties_log_rule;
extern const Rule signal_never_sent_rule;
extern const Rule missing_log_folder_rule;
extern const Rule preload_too_late_rule;
extern const Rule anomaly_detection_on_rule;
extern const Rule conda_cuda_without_gpu_rule;
extern const Rule body_too_large_rule;

static const Rule *const rules[] = {
    &conda_without_setup_rule,
    &module_without_setup_rule,
    &activation_not_sourced_rule,
    &setup_in_subshell_rule,
    &script_folder_is_spool_rule,
    &results_left_in_tmpdir_rule,
    &tmpdir_on_first_node_rule,
    &heap_exceeds_memory_rule,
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
    NULL,
};

const Subject environment_subject = {
    .name = "environment",
    .summary = "the shell, files and signals of a batch job",
    .scope = SCOPE_SCRIPT,
    .rules = rules,
};
