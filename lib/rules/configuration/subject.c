#include "lint/rule.h"

extern const Rule conf_syntax_rule;
extern const Rule conf_include_unreadable_rule;
extern const Rule conf_unknown_key_rule;
extern const Rule conf_repeated_key_rule;
extern const Rule conf_missing_key_rule;
extern const Rule conf_removed_key_rule;
extern const Rule conf_obsolete_key_rule;
extern const Rule conf_key_too_new_rule;
extern const Rule conf_invalid_value_rule;
extern const Rule select_parameters_mismatch_rule;
extern const Rule preemption_mismatch_rule;
extern const Rule settings_conflict_rule;
extern const Rule array_size_above_job_count_rule;
extern const Rule priority_weights_ignored_rule;
extern const Rule power_saving_incomplete_rule;
extern const Rule usage_not_gathered_rule;
extern const Rule state_in_temporary_folder_rule;
extern const Rule accounting_needs_database_rule;
extern const Rule weight_of_untracked_resource_rule;
extern const Rule gpus_untracked_rule;
extern const Rule qos_limits_unenforced_rule;
extern const Rule node_defined_twice_rule;
extern const Rule node_address_count_rule;
extern const Rule partition_unknown_node_rule;
extern const Rule conf_unknown_node_rule;
extern const Rule node_in_no_partition_rule;
extern const Rule node_topology_mismatch_rule;
extern const Rule node_cpus_unset_rule;
extern const Rule node_memory_unset_rule;
extern const Rule node_memory_unit_rule;
extern const Rule node_memory_nominal_rule;
extern const Rule memory_default_unit_rule;
extern const Rule partition_time_unit_rule;
extern const Rule billing_weight_unit_rule;
extern const Rule node_reserves_too_much_rule;
extern const Rule partition_defined_twice_rule;
extern const Rule partition_without_nodes_rule;
extern const Rule default_partition_unclear_rule;
extern const Rule partition_limits_conflict_rule;
extern const Rule gpu_partition_exclusive_rule;
extern const Rule cores_oversubscribed_rule;
extern const Rule memory_default_unset_rule;
extern const Rule memory_default_too_large_rule;
extern const Rule default_strands_hardware_rule;
extern const Rule memory_set_two_ways_rule;
extern const Rule memory_not_allocated_rule;
extern const Rule gres_not_declared_rule;
extern const Rule gres_declared_unused_rule;
extern const Rule gpus_need_cons_tres_rule;
extern const Rule nodes_never_shared_rule;
extern const Rule shared_gres_unsupported_rule;
extern const Rule gres_count_too_low_rule;
extern const Rule gres_devices_ignored_rule;
extern const Rule gres_type_mismatch_rule;
extern const Rule gres_type_dropped_rule;
extern const Rule gres_without_device_files_rule;
extern const Rule gres_records_conflict_rule;
extern const Rule gres_count_not_files_rule;
extern const Rule gres_multiple_files_misused_rule;
extern const Rule gres_file_not_a_device_rule;
extern const Rule gres_line_ignored_rule;
extern const Rule gres_links_invalid_rule;
extern const Rule gres_cores_not_sockets_rule;
extern const Rule gres_bound_by_cpus_rule;
extern const Rule gres_flags_conflict_rule;
extern const Rule gpu_variable_unset_rule;
extern const Rule shared_gres_file_unknown_rule;
extern const Rule autodetect_cannot_match_rule;
extern const Rule cgroup_constraints_unused_rule;
extern const Rule cgroup_constrains_nothing_rule;
extern const Rule gpus_unfenced_rule;
extern const Rule memory_unfenced_rule;
extern const Rule cores_unfenced_rule;
extern const Rule cgroup_memory_percentage_rule;
extern const Rule processes_can_escape_rule;
extern const Rule gpus_in_allowed_devices_rule;
extern const Rule running_gres_differs_rule;
extern const Rule running_node_differs_rule;
extern const Rule running_binding_differs_rule;
extern const Rule running_node_invalid_rule;
extern const Rule node_smaller_than_configured_rule;
extern const Rule running_setting_differs_rule;
extern const Rule running_partition_differs_rule;

static const Rule *const rules[] = {
    &conf_syntax_rule,
    &conf_include_unreadable_rule,
    &conf_unknown_key_rule,
    &conf_repeated_key_rule,
    &conf_missing_key_rule,
    &conf_removed_key_rule,
    &conf_obsolete_key_rule,
    &conf_key_too_new_rule,
    &conf_invalid_value_rule,
    &select_parameters_mismatch_rule,
    &preemption_mismatch_rule,
    &settings_conflict_rule,
    &array_size_above_job_count_rule,
    &priority_weights_ignored_rule,
    &power_saving_incomplete_rule,
    &usage_not_gathered_rule,
    &state_in_temporary_folder_rule,
    &accounting_needs_database_rule,
    &weight_of_untracked_resource_rule,
    &gpus_untracked_rule,
    &qos_limits_unenforced_rule,
    &node_defined_twice_rule,
    &node_address_count_rule,
    &partition_unknown_node_rule,
    &conf_unknown_node_rule,
    &node_in_no_partition_rule,
    &node_topology_mismatch_rule,
    &node_cpus_unset_rule,
    &node_memory_unset_rule,
    &node_memory_unit_rule,
    &node_memory_nominal_rule,
    &memory_default_unit_rule,
    &partition_time_unit_rule,
    &billing_weight_unit_rule,
    &node_reserves_too_much_rule,
    &partition_defined_twice_rule,
    &partition_without_nodes_rule,
    &default_partition_unclear_rule,
    &partition_limits_conflict_rule,
    &gpu_partition_exclusive_rule,
    &cores_oversubscribed_rule,
    &memory_default_unset_rule,
    &memory_default_too_large_rule,
    &default_strands_hardware_rule,
    &memory_set_two_ways_rule,
    &memory_not_allocated_rule,
    &gres_not_declared_rule,
    &gres_declared_unused_rule,
    &gpus_need_cons_tres_rule,
    &nodes_never_shared_rule,
    &shared_gres_unsupported_rule,
    &gres_count_too_low_rule,
    &gres_devices_ignored_rule,
    &gres_type_mismatch_rule,
    &gres_type_dropped_rule,
    &gres_without_device_files_rule,
    &gres_records_conflict_rule,
    &gres_count_not_files_rule,
    &gres_multiple_files_misused_rule,
    &gres_file_not_a_device_rule,
    &gres_line_ignored_rule,
    &gres_links_invalid_rule,
    &gres_cores_not_sockets_rule,
    &gres_bound_by_cpus_rule,
    &gres_flags_conflict_rule,
    &gpu_variable_unset_rule,
    &shared_gres_file_unknown_rule,
    &autodetect_cannot_match_rule,
    &cgroup_constraints_unused_rule,
    &cgroup_constrains_nothing_rule,
    &gpus_unfenced_rule,
    &memory_unfenced_rule,
    &cores_unfenced_rule,
    &cgroup_memory_percentage_rule,
    &processes_can_escape_rule,
    &gpus_in_allowed_devices_rule,
    &running_gres_differs_rule,
    &running_node_differs_rule,
    &running_binding_differs_rule,
    &running_node_invalid_rule,
    &node_smaller_than_configured_rule,
    &running_setting_differs_rule,
    &running_partition_differs_rule,
    NULL,
};

const Subject configuration_subject = {
    .name = "configuration",
    .summary = "slurm.conf, gres.conf and cgroup.conf",
    .scope = SCOPE_CONFIGURATION,
    .rules = rules,
};
