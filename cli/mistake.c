/* What was meant by a command or an option that does not exist. */
#include "mistake.h"

#include <stdio.h>
#include <string.h>
#include <unistd.h>

enum {
    MOST_NAMES = 32,
    LONGEST_NAME = 64,
};

/* Words that other tools use for what a command does, and the halves of names with two. */
static const char *const synonyms[][2] = {
    {"check", "lint"},
    {"validate", "lint"},
    {"fix", "lint --fix"},
    {"generate", "new"},
    {"gen", "new"},
    {"create", "new"},
    {"init", "new"},
    {"run", "submit"},
    {"rules", "explain"},
    {"version", "--version"},
    {"import", "cluster import"},
    {"templates", "new --list-templates"},
};

static const char *command_meant(const char *const *words)
{
    for (size_t i = 0; i < sizeof synonyms / sizeof *synonyms; i++)
        if (strcmp(words[0], synonyms[i][0]) == 0)
            return synonyms[i][1];
    const char *names[MOST_NAMES] = {"cluster"};
    for (size_t i = 0; commands[i] && i + 2 < MOST_NAMES; i++)
        names[i + 1] = commands[i]->name;
    if (strcmp(words[0], "cluster") != 0)
        return sbgen_nearest_word(words[0], names);
    const char *second[] = {"show", "import", "refresh", "check", NULL};
    return words[1] ? sbgen_nearest_word(words[1], second) : NULL;
}

int complain_of_command(const char *const *words)
{
    const char *meant = command_meant(words);
    if (strcmp(words[0], "cluster") == 0)
        return meant ? complain("`cluster %s` is not a command; did you mean `sbgen cluster %s`?",
                                words[1], meant)
                     : complain("`cluster` needs show, import, refresh or check after it");
    if (meant)
        return complain("`%s` is not a command; did you mean `sbgen %s`?", words[0], meant);
    if (access(words[0], F_OK) == 0)
        return complain("`%s` is not a command; did you mean `sbgen lint %s`?", words[0], words[0]);
    if (find_option(common_options, words[0]))
        return complain("options go after the command, as in `sbgen lint %s`", words[0]);
    return complain("`%s` is not a command; see `sbgen --help`", words[0]);
}

const char *option_meant(const Subcommand *command, const char *argument)
{
    const char *names[MOST_NAMES] = {0};
    CliOptions options;
    list_options(&options, command);
    for (size_t row = 0; options.rows[row].name; row++)
        names[row] = options.rows[row].name;
    char typed[LONGEST_NAME];
    argument += strspn(argument, "-");
    snprintf(typed, sizeof typed, "%.*s", (int)strcspn(argument, "="), argument);
    return strcmp(typed, "cluster") == 0 ? "site" : sbgen_nearest_word(typed, names);
}

int complain_of_option(const Subcommand *command, const char *argument)
{
    const char *meant = option_meant(command, argument);
    if (meant)
        return complain("unknown option %s; did you mean --%s?", argument, meant);
    return complain("unknown option %s; %ssee `sbgen %s --help`", argument,
                    strstr(command->usage, "-- SBATCH") ? "sbatch's options go after --, or " : "",
                    command->name);
}
