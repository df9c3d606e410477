#include <stdio.h>
#include <string.h>

#include "cli.h"

enum {
    PAGE_COLUMNS = 79,
    HELP_COLUMN = 26
};

/* Goes on from `column`, wrapping between words and starting later lines at `indent`. */
static void print_wrapped(const char *text, int column, int indent)
{
    while (*text) {
        int length = (int)strcspn(text, " \n");
        if (column > indent && column + 1 + length > PAGE_COLUMNS)
            column = printf("\n") - 1;
        int gap = column < indent ? indent - column : column > 0;
        column += length ? printf("%*s%.*s", gap, "", length, text) : 0;
        text += length;
        if (*text == '\n')
            column = printf("\n") - 1;
        text += *text != '\0';
    }
    putchar('\n');
}

void option_for_command(CommandOption *result, const Command *command, const CliOption *row)
{
    *result = (CommandOption){.option = *row, .value = "text"};
    if (strcmp(row->name, "format") != 0)
        return;
    result->option.name = command->formats ? row->name : NULL;
    result->option.value = result->value;
    for (sbgen_format format = SBGEN_FORMAT_GCC; format_names[format]; format++) {
        size_t used = strlen(result->value);
        if (command->formats & FORMAT_BIT(format))
            snprintf(result->value + used, sizeof result->value - used, "|%s",
                     format_names[format]);
    }
}

static void print_options(const Command *command, const CliOption *row)
{
    for (; row && row->name; row++) {
        CommandOption shown;
        option_for_command(&shown, command, row);
        if (!shown.option.name)
            continue;
        int column = printf("  --%s%s%s", row->name, row->value ? " " : "",
                            row->value ? shown.option.value : "");
        if (column >= HELP_COLUMN)
            column = printf("\n") - 1;
        print_wrapped(row->help, column, HELP_COLUMN);
    }
}

void print_command_help(const Command *command)
{
    printf("Usage: sbgen %s %s\n\n", command->name, command->usage);
    print_wrapped(command->description, 0, 0);
    printf("\nOptions:\n");
    print_options(command, command->options);
    print_options(command, common_options);
}

void print_overview(void)
{
    printf("sbgen writes, checks and repairs Slurm job scripts.\n\n"
           "Usage: sbgen COMMAND [OPTIONS]\n\nCommands:\n");
    for (const Command *const *command = commands; *command; command++)
        print_wrapped((*command)->summary, printf("  %s", (*command)->name), 18);
    printf("\n`sbgen COMMAND --help` says more.\n"
           "Exit status: 0 nothing above a note; 1 an error or a warning; 2 bad usage or\n"
           "unreadable input.\n");
}
