/* Reading a command's arguments. getopt_long cannot serve: it takes abbreviations, and here an
 * option that is not spelt in full may be sbatch's. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "mistake.h"

enum {
    SITE,
    SLURM_VERSION,
    USER,
    FORMAT,
    ISOLATED,
    OFFLINE,
    COMMON_COUNT
};

const CliOption common_options[] = {
    [SITE] = {"site", "PATH", "the cluster: a slurm.conf, its directory, or a YAML profile"},
    [SLURM_VERSION] = {"slurm-version", "YY.MM", "the Slurm release, such as 24.05"},
    [USER] = {"user", "NAME", "whose job it is; by default yours, and with --isolated nobody's"},
    [FORMAT] = {"format", "text|gcc|json|sarif|github", "the format of the output"},
    [ISOLATED] =
        {"isolated", NULL,
         "ignore configuration files and environment variables; read only the files that you name"},
    [OFFLINE] = {"offline", NULL, "never contact Slurm; use what sbgen has learnt before"},
    {0},
};

static const char *const format_names[] = {
    [SBGEN_FORMAT_TEXT] = "text",
    [SBGEN_FORMAT_COLOUR] = "",
    [SBGEN_FORMAT_GCC] = "gcc",
    [SBGEN_FORMAT_JSON] = "json",
    [SBGEN_FORMAT_SARIF] = "sarif",
    [SBGEN_FORMAT_GITHUB] = "github",
    NULL,
};

void list_options(CliOptions *list, const Subcommand *command)
{
    *list = (CliOptions){.formats = "text"};
    for (sbgen_format format = SBGEN_FORMAT_GCC; format_names[format]; format++) {
        size_t used = strlen(list->formats);
        if (command->formats & FORMAT_BIT(format))
            snprintf(list->formats + used, sizeof list->formats - used, "|%s",
                     format_names[format]);
    }
    CliOption *next = list->rows;
    for (const CliOption *row = command->options; row && row->name; row++)
        *next++ = *row;
    for (size_t row = 0; row < COMMON_COUNT; row++)
        if (row != FORMAT)
            *next++ = common_options[row];
        else if (command->formats)
            *next++ =
                (CliOption){common_options[row].name, list->formats, common_options[row].help};
}

bool is_help(const char *argument)
{
    return strcmp(argument, "--help") == 0 || strcmp(argument, "-h") == 0;
}

bool asks_for_help(const Subcommand *command, char **arguments)
{
    for (; *arguments && strcmp(*arguments, "--") != 0; arguments++) {
        if (is_help(*arguments))
            return true;
        if (command->stops_at_word)
            break;
    }
    return false;
}

const CliOption *find_option(const CliOption *table, const char *argument)
{
    if (strncmp(argument, "--", 2) != 0)
        return NULL;
    size_t length = strcspn(argument + 2, "=");
    for (; table && table->name; table++)
        if (strlen(table->name) == length && strncmp(table->name, argument + 2, length) == 0)
            return table;
    return NULL;
}

/* Moves `*arguments` to the last one that the option takes. */
static bool take_value(const CliOption *option, char ***arguments, const char **value)
{
    const char *equals = strchr(**arguments, '=');
    if (!option->value) {
        *value = "";
        if (equals)
            complain("--%s takes no value", option->name);
        return !equals;
    }
    if (!equals && !(*arguments)[1]) {
        complain("--%s needs a value: %s", option->name, option->value);
        return false;
    }
    *value = equals ? equals + 1 : *++*arguments;
    return true;
}

static bool choose_format(Invocation *invocation, const char *name)
{
    if (!name || strcmp(name, "text") == 0) {
        invocation->format = text_format_for(STDOUT_FILENO);
        return true;
    }
    for (sbgen_format format = SBGEN_FORMAT_GCC; format_names[format]; format++)
        if (invocation->command->formats & FORMAT_BIT(format) &&
            strcmp(name, format_names[format]) == 0) {
            invocation->format = format;
            return true;
        }
    CliOptions options;
    list_options(&options, invocation->command);
    complain("`%s` is not a format of this command, which has %s%s", name,
             invocation->command->formats ? "" : "only ", options.formats);
    return false;
}

/* A list of rules may be given in several parts. */
static bool keep_given(Invocation *invocation, const CliOption *option, const char *value)
{
    size_t row = (size_t)(option - invocation->command->options);
    invocation->given[invocation->given_count++] = (GivenOption){row, value};
    if (!option->value || strcmp(option->value, "RULES") != 0)
        return true;
    char *earlier = invocation->lists[row], *list;
    if (asprintf(&list, "%s%s%s", earlier ? earlier : "", earlier && *earlier ? "," : "", value) <
        0) {
        complain("out of memory");
        return false;
    }
    free(earlier);
    invocation->values[row] = invocation->lists[row] = list;
    return true;
}

static void take_rest(Invocation *invocation, char **arguments)
{
    if (invocation->command->takes_rest)
        invocation->rest = (const char *const *)arguments;
    else
        while (*arguments)
            invocation->words[invocation->word_count++] = *arguments++;
}

static bool read_arguments(Invocation *invocation, char **arguments, const char **common)
{
    const Subcommand *command = invocation->command;
    for (; *arguments; arguments++) {
        const CliOption *own = find_option(command->options, *arguments);
        const CliOption *shared = find_option(common_options, *arguments);
        bool is_option = (*arguments)[0] == '-' && (*arguments)[1];
        if (own || shared) {
            const char **value = own ? &invocation->values[own - command->options]
                                     : &common[shared - common_options];
            if (!take_value(own ? own : shared, &arguments, value))
                return false;
            if (own && !keep_given(invocation, own, *value))
                return false;
        } else if (strcmp(*arguments, "--") == 0) {
            take_rest(invocation, arguments + 1);
            return true;
        } else if (is_option && !command->passes_options) {
            complain_of_option(command, *arguments);
            return false;
        } else if (command->stops_at_word) {
            break;
        } else {
            invocation->words[invocation->word_count++] = *arguments;
        }
    }
    invocation->rest = command->stops_at_word ? (const char *const *)arguments : NULL;
    return true;
}

bool parse_invocation(Invocation *invocation, const Subcommand *command, char **arguments)
{
    size_t count = 0;
    while (arguments[count])
        count++;
    *invocation = (Invocation){.command = command, .options = SBGEN_OPTIONS_INIT};
    invocation->words = calloc(count + 1, sizeof *invocation->words);
    invocation->given = calloc(count + 1, sizeof *invocation->given);
    if (!invocation->words || !invocation->given) {
        complain("out of memory");
        return false;
    }
    const char *common[COMMON_COUNT] = {0};
    if (!read_arguments(invocation, arguments, common))
        return false;
    invocation->options.site = common[SITE];
    invocation->options.slurm_version = common[SLURM_VERSION];
    invocation->options.user = common[USER];
    invocation->options.isolated = common[ISOLATED] != NULL;
    invocation->options.offline = common[OFFLINE] != NULL;
    invocation->options.columns = terminal_columns(STDOUT_FILENO);
    return choose_format(invocation, common[FORMAT]);
}

void dispose_invocation(Invocation *invocation)
{
    sbgen_context_free(invocation->context);
    free(invocation->job_ids);
    free(invocation->words);
    free(invocation->given);
    for (size_t row = 0; row < MOST_OPTIONS; row++)
        free(invocation->lists[row]);
}

sbgen_fix_safety fixes_asked_for(const char *fix, const char *unsafe_fixes)
{
    return unsafe_fixes ? SBGEN_FIX_UNSAFE : fix ? SBGEN_FIX_SAFE : SBGEN_FIX_NONE;
}
