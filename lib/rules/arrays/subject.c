#include "lint/rule.h"

extern const Rule array_shares_log_rule;
extern const Rule array_shares_file_rule;
extern const Rule array_index_out_of_range_rule;
extern const Rule misspelt_slurm_variable_rule;
extern const Rule unset_slurm_variable_rule;
extern const Rule other_scheduler_variable_rule;
extern const Rule dependency_on_sentence_rule;

static const Rule *const rules[] = {
    &array_shares_log_rule,         &array_shares_file_rule,
    &array_index_out_of_range_rule, &misspelt_slurm_variable_rule,
    &unset_slurm_variable_rule,     &other_scheduler_variable_rule,
    &dependency_on_sentence_rule,   NULL,
};

const Subject arrays_subject = {
    .name = "arrays",
    .summary = "job arrays, chains of jobs and Slurm's variables",
    .scope = SCOPE_SCRIPT,
    .rules = rules,
};
