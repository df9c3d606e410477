#include "rules/syntax/suspect.h"

extern const Rule empty_script_rule, byte_order_mark_rule, crlf_line_ends_rule, nul_byte_rule, missing_shebang_rule, unmatched_quote_rule, colon_in_directive_rule, typographic_character_rule, single_dash_option_rule, removed_option_rule, srun_option_in_header_rule, other_scheduler_option_rule, ambiguous_option_rule, unknown_option_rule, unfilled_placeholder_rule, variable_in_directive_rule, misplaced_equals_rule, space_in_value_rule, missing_value_rule, stray_text_rule, invalid_time_rule, invalid_size_rule, invalid_count_rule, invalid_gres_rule, invalid_array_rule, invalid_dependency_rule, invalid_constraint_rule, invalid_value_rule, conflicting_memory_options_rule, conflicting_options_rule;

static const Rule *const rules[] = {
    &empty_script_rule,
    &byte_order_mark_rule,
    &crlf_line_ends_rule,
    &nul_byte_rule,
    &missing_shebang_rule,
    &unmatched_quote_rule,
    &colon_in_directive_rule,
    &typographic_character_rule,
    &single_dash_option_rule,
    &removed_option_rule,
    &srun_option_in_header_rule,
    &other_scheduler_option_rule,
    &ambiguous_option_rule,
    &unknown_option_rule,
    &unfilled_placeholder_rule,
    &variable_in_directive_rule,
    &misplaced_equals_rule,
    &space_in_value_rule,
    &missing_value_rule,
    &stray_text_rule,
    &invalid_time_rule,
    &invalid_size_rule,
    &invalid_count_rule,
    &invalid_gres_rule,
    &invalid_array_rule,
    &invalid_dependency_rule,
    &invalid_constraint_rule,
    &invalid_value_rule,
    &conflicting_memory_options_rule,
    &conflicting_options_rule,
    NULL,
};

const Subject syntax_subject = {
    .name = "syntax",
    .summary = "what sbatch refuses to read, or reads as something else",
    .scope = SCOPE_SCRIPT,
    .prepare = suspects_examine,
    .rules = rules,
};
