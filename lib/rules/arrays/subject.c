#include "lint/rule.h"

extern const Rule array_shares_log_rule, array_shares_file_rule, array_shares_folder_rule,
    array_index_out_of_range_rule, index_without_braces_rule, task_id_never_expanded_rule,
    array_id_as_index_rule, array_divides_nothing_rule, array_repeats_loop_rule,
    task_id_overwritten_rule, field_outside_directive_rule, misspelt_slurm_variable_rule,
    unset_slurm_variable_rule, list_used_as_count_rule, node_list_misread_rule,
    restart_count_unset_rule, other_scheduler_variable_rule, dependency_on_sentence_rule,
    job_id_wrong_field_rule, submission_not_awaited_rule, dependency_split_rule,
    option_after_script_rule, wrap_not_quoted_rule, dependency_built_wrongly_rule,
    submission_not_a_script_rule, expanded_at_submission_rule, sed_prints_all_rule;

static const Rule *const rules[] = {
    &array_shares_log_rule,         &array_shares_file_rule,
    &array_shares_folder_rule,      &array_index_out_of_range_rule,
    &index_without_braces_rule,     &task_id_never_expanded_rule,
    &array_id_as_index_rule,        &array_repeats_loop_rule,
    &array_divides_nothing_rule,    &task_id_overwritten_rule,
    &field_outside_directive_rule,  &misspelt_slurm_variable_rule,
    &unset_slurm_variable_rule,     &list_used_as_count_rule,
    &node_list_misread_rule,        &restart_count_unset_rule,
    &other_scheduler_variable_rule, &dependency_on_sentence_rule,
    &job_id_wrong_field_rule,       &dependency_split_rule,
    &submission_not_awaited_rule,   &option_after_script_rule,
    &wrap_not_quoted_rule,          &dependency_built_wrongly_rule,
    &submission_not_a_script_rule,  &expanded_at_submission_rule,
    &sed_prints_all_rule,           NULL,
};

const Subject arrays_subject = {
    .name = "arrays",
    .summary = "job arrays, chains of jobs and Slurm's variables",
    .scope = SCOPE_SCRIPT,
    .rules = rules,
};
