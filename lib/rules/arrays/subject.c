#include "lint/rule.h"

extern const Rule array_shares_log_rule;
extern const Rule array_shares_file_rule;
extern const Rule array_shares_folder_rule;
extern const Rule array_index_out_of_range_rule;
extern const Rule index_without_braces_rule;
extern const Rule task_id_never_expanded_rule;
extern const Rule array_id_as_index_rule;
extern const Rule array_repeats_loop_rule;
extern const Rule task_id_overwritten_rule;
extern const Rule field_outside_directive_rule;
extern const Rule misspelt_slurm_variable_rule;
extern const Rule unset_slurm_variable_rule;
extern const Rule list_used_as_count_rule;
extern const Rule node_list_misread_rule;
extern const Rule restart_count_unset_rule;
extern const Rule other_scheduler_variable_rule;
extern const Rule dependency_on_sentence_rule;
extern const Rule job_id_wrong_field_rule;
extern const Rule dependency_split_rule;
extern const Rule option_after_script_rule;
extern const Rule wrap_not_quoted_rule;
extern const Rule dependency_built_wrongly_rule;
extern const Rule submission_not_a_script_rule;
extern const Rule expanded_at_submission_rule;

static const Rule *const rules[] = {
    &array_shares_log_rule,
    &array_shares_file_rule,
    &array_shares_folder_rule,
    &array_index_out_of_range_rule,
    &index_without_braces_rule,
    &task_id_never_expanded_rule,
    &array_id_as_index_rule,
    &array_repeats_loop_rule,
    &task_id_overwritten_rule,
    &field_outside_directive_rule,
    &misspelt_slurm_variable_rule,
    &unset_slurm_variable_rule,
    &list_used_as_count_rule,
    &node_list_misread_rule,
    &restart_count_unset_rule,
    &other_scheduler_variable_rule,
    &dependency_on_sentence_rule,
    &job_id_wrong_field_rule,
    &dependency_split_rule,
    &option_after_script_rule,
    &wrap_not_quoted_rule,
    &dependency_built_wrongly_rule,
    &submission_not_a_script_rule,
    &expanded_at_submission_rule,
    NULL,
};

const Subject arrays_subject = {
    .name = "arrays",
    .summary = "job arrays, chains of jobs and Slurm's variables",
    .scope = SCOPE_SCRIPT,
    .rules = rules,
};
