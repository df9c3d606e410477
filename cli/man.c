/* sbgen man: manual pages in roff, from the tables that --help prints. */
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "cli.h"

enum {
    OPTION_WRITE
};

enum {
    PAGE_NAME_BYTES = 64
};

static const char *const variables[][2] = {
    {"SBATCH_*", "sbatch's own variables, which override a script's directives."},
    {"SLURM_CONF", "The slurm.conf of the cluster, unless --site or a profile names another."},
    {"SBGEN_SITE_CONFIG", "The site's configuration file, in place of /etc/sbgen/config.yaml."},
    {"XDG_CONFIG_HOME",
     "The directory that holds your sbgen/config.yaml. The default is ~/.config."},
    {"SBGEN_FORCE", "Set it to 1 to submit a job even when sbgen finds an error."},
    {"NO_COLOR", "Set it to any value to turn colour off."},
    {"COLUMNS", "The width that text is wrapped to. The default is the terminal's width, or 100."},
};

static void put_text(FILE *page, const char *text)
{
    for (const char *at = text; *at; at++) {
        bool starts_line = at == text || at[-1] == '\n';
        if (starts_line && *at == '.')
            fputs("\\&", page);
        if (starts_line && *at == '\n')
            fputs(".PP\n", page);
        else if (*at == '-')
            fputs("\\-", page);
        else if (*at == '\\')
            fputs("\\e", page);
        else if (*at == '\'' || *at == '`')
            fputs(*at == '`' ? "\\(ga" : "\\(aq", page);
        else
            fputc(*at, page);
    }
}

static void put_line(FILE *page, const char *text)
{
    put_text(page, text);
    fputc('\n', page);
}

/* `value` may be NULL. */
static void put_entry(FILE *page, const char *dashes, const char *term, const char *value,
                      const char *meaning)
{
    fputs(".TP\n\\fB", page);
    put_text(page, dashes);
    put_text(page, term);
    fputs(value ? " \\fI" : "", page);
    put_text(page, value ? value : "");
    fputs("\\fR\n", page);
    put_line(page, meaning);
}

/* "sbgen-cluster-show"; or "sbgen", without a command. */
static const char *page_name(char *name, const Subcommand *command)
{
    snprintf(name, PAGE_NAME_BYTES, "sbgen%s%s", command ? "-" : "", command ? command->name : "");
    for (char *space; (space = strchr(name, ' '));)
        *space = '-';
    return name;
}

static void put_title(FILE *page, const Subcommand *command, const char *summary)
{
    char name[PAGE_NAME_BYTES];
    fprintf(page, ".TH %s 1 \"\" \"sbgen %s\" \"User Commands\"\n.nh\n.ad l\n.SH NAME\n%s \\- ",
            page_name(name, command), sbgen_version(), page_name(name, command));
    put_line(page, summary);
    fprintf(page, ".SH SYNOPSIS\n.B sbgen %s\n", command ? command->name : "");
    put_line(page, command ? command->usage : "COMMAND [OPTIONS]");
}

static void put_sbatch_options(FILE *page)
{
    sbgen_context *context;
    sbgen_completions *options = NULL;
    sbgen_options isolated = {.version = SBGEN_OPTIONS_VERSION, .isolated = true};
    fputs(".SH SBATCH OPTIONS\nThese are the newest release's; see\n.BR sbatch (1).\n", page);
    if (sbgen_context_open(&context, &isolated, NULL) == SBGEN_OK)
        sbgen_complete_word(&options, context, NULL, "--", NULL);
    for (size_t index = 0; options && index < sbgen_completions_count(options); index++) {
        const sbgen_completion *option = sbgen_completions_item(options, index);
        put_entry(page, "", option->synopsis, NULL, option->detail);
    }
    sbgen_completions_free(options);
    sbgen_context_free(context);
}

static void put_command_page(FILE *page, const Subcommand *command)
{
    put_title(page, command, command->summary);
    fputs(".SH DESCRIPTION\n", page);
    put_line(page, command->description);
    fputs(".SH OPTIONS\n", page);
    CliOptions options;
    list_options(&options, command);
    for (const CliOption *row = options.rows; row->name; row++)
        put_entry(page, "--", row->name, row->value, row->help);
    if (command->passes_options)
        put_sbatch_options(page);
    if (strstr(command->usage, "RULE")) {
        fputs(".SH SUBJECTS AND RULES\n", page);
        const char *name, *summary;
        for (size_t index = 0; (name = sbgen_rule_name(index, &summary)); index++)
            put_entry(page, "", name, NULL, summary);
    }
    fputs(".SH SEE ALSO\n.BR sbgen (1)\n", page);
}

static void put_main_page(FILE *page)
{
    put_title(page, NULL, "write, check and fix Slurm job scripts");
    fputs(
        ".SH DESCRIPTION\nsbgen tells you what will happen to a job script before you submit it.\n"
        "It also fixes scripts, and writes new ones.\n.SH COMMANDS\n",
        page);
    for (const Subcommand *const *command = commands; *command; command++)
        put_entry(page, "", (*command)->name, NULL, (*command)->summary);
    fputs(".SH EXIT STATUS\n", page);
    for (int status = EXIT_CLEAN; status <= EXIT_TROUBLE; status++)
        put_entry(page, "", exit_statuses[status][0], NULL, exit_statuses[status][1]);
    fputs(".SH ENVIRONMENT\n", page);
    for (size_t index = 0; index < sizeof variables / sizeof *variables; index++)
        put_entry(page, "", variables[index][0], NULL, variables[index][1]);
    fputs(".SH SEE ALSO\n", page);
    for (const Subcommand *const *command = commands; *command; command++) {
        char name[PAGE_NAME_BYTES];
        fputs(".BR ", page);
        put_text(page, page_name(name, *command));
        fputs(" (1),\n", page);
    }
    fputs(".BR sbatch (1)\n", page);
}

static void put_page(FILE *page, const Subcommand *command)
{
    if (command)
        put_command_page(page, command);
    else
        put_main_page(page);
}

static int write_page(const char *folder, const Subcommand *command)
{
    char name[PAGE_NAME_BYTES], *path;
    if (asprintf(&path, "%s/%s.1", folder, page_name(name, command)) < 0)
        return complain("out of memory");
    FILE *page = fopen(path, "w");
    if (page)
        put_page(page, command);
    bool written = page && !(ferror(page) | fclose(page));
    int status = written ? EXIT_CLEAN : complain("cannot write %s: %s", path, strerror(errno));
    free(path);
    return status;
}

static int run(Invocation *invocation)
{
    const char *folder = invocation->values[OPTION_WRITE];
    size_t length = 0;
    const Subcommand *command = command_named(invocation->words, &length);
    if (length != invocation->word_count)
        return complain("`%s` is not a command; see `sbgen --help`", invocation->words[length]);
    if (!folder) {
        put_page(stdout, command);
        return EXIT_CLEAN;
    }
    int status = write_page(folder, command);
    for (const Subcommand *const *other = commands; !command && *other && !status; other++)
        status = write_page(folder, *other);
    return status;
}

const Subcommand man_command = {
    .name = "man",
    .usage = "[COMMAND]",
    .summary = "print a manual page",
    .description = "Prints sbgen's manual page, or a command's, in roff. To read one that is not "
                   "installed, run `sbgen man lint | man -l -`.",
    .options =
        (const CliOption[]){
            [OPTION_WRITE] =
                {"write", "DIR",
                 "write the page into this directory; with no COMMAND, write all pages"},
            {0},
        },
    .run = run,
};
