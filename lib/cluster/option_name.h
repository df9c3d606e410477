/* sbatch's options, as people name them in YAML. */
#ifndef CLUSTER_OPTION_NAME_H
#define CLUSTER_OPTION_NAME_H

#include "base/yaml.h"
#include "slurm/option.h"

/* "mail-user", "--mail-user", "mail_user" or "-A"; NULL when sbatch has no such option. */
const Option *option_as_typed(Arena *arena, Str name);
_Noreturn void option_fail_unknown(Arena *arena, const YamlNode *node, Str name);

#endif
