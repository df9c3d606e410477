/* What the commands share. Each command is a file that defines a Subcommand. */
#ifndef CLI_H
#define CLI_H

#include <stdio.h>

#include <sbgen.h>

enum {
    EXIT_CLEAN = 0,
    EXIT_FINDINGS = 1,
    EXIT_TROUBLE = 2, /* bad usage or unreadable input */
};

/* One row serves parsing, --help, the man pages and completion. */
typedef struct {
    const char *name;  /* without the dashes; NULL ends a table */
    const char *value; /* its placeholder, such as "PATH" or "text|json"; NULL for a flag */
    const char *help;
} CliOption;

enum {
    MOST_OPTIONS = 16
};

typedef struct {
    size_t row; /* of the command's options */
    const char *value;
} GivenOption;

typedef struct {
    const struct Subcommand *command;
    sbgen_options options;            /* from --site, --slurm-version and --isolated */
    sbgen_format format;              /* from --format, the terminal and NO_COLOR */
    const char *values[MOST_OPTIONS]; /* by row of the command's options; "" for a flag */
    char *lists[MOST_OPTIONS];        /* the values of an option of RULES, joined with commas */
    GivenOption *given; /* all of those, in the order typed, for options that repeat */
    size_t given_count;
    const char **words; /* the other arguments before "--", NULL-terminated */
    size_t word_count;
    const char *const *rest; /* those after "--"; NULL without one */

    /* What the command has opened. These are freed with the invocation. */
    sbgen_context *context;
    const char **job_ids;
} Invocation;

typedef struct Subcommand {
    const char *name;  /* "lint", or "cluster show" */
    const char *usage; /* what follows the name */
    const char *summary;
    const char *description;
    const CliOption *options;
    unsigned formats;    /* FORMAT_BIT of each that it takes besides text */
    bool takes_rest;     /* what follows "--" is `rest`; or else words, whatever they start with */
    bool passes_options; /* an option that is not sbgen's own, spelt in full, is a word */
    bool stops_at_word;  /* and the first word starts `rest`, which is then never NULL */
    bool keeps_snapshot; /* opening its context never renews the snapshot */
    int (*run)(Invocation *invocation);
} Subcommand;

#define FORMAT_BIT(format) (1U << (format))
#define FINDING_FORMATS                                                                            \
    (FORMAT_BIT(SBGEN_FORMAT_GCC) | FORMAT_BIT(SBGEN_FORMAT_JSON) |                                \
     FORMAT_BIT(SBGEN_FORMAT_SARIF) | FORMAT_BIT(SBGEN_FORMAT_GITHUB))

/* The first two end with NULL. */
extern const Subcommand *const commands[];
extern const CliOption common_options[];
extern const char *const exit_statuses[EXIT_TROUBLE + 1][2]; /* each with its meaning */

/* Fills `invocation` from the arguments after the command's name. False, after saying why, on bad
 * usage. Either way it is then disposed of. */
bool parse_invocation(Invocation *invocation, const Subcommand *command, char **arguments);
void dispose_invocation(Invocation *invocation);
/* From the values of --fix and --unsafe-fixes. */
sbgen_fix_safety fixes_asked_for(const char *fix, const char *unsafe_fixes);

/* The command that the words start with, and how many of them name it; NULL if none. */
const Subcommand *command_named(const char *const *words, size_t *length);
/* The row for "--name" or "--name=value", or NULL. */
const CliOption *find_option(const CliOption *table, const char *argument);

/* A command's own options and the common ones, with --format as it takes it, if it does. */
typedef struct {
    CliOption rows[2 * MOST_OPTIONS]; /* the last has no name */
    char formats[64];                 /* "text|json" */
} CliOptions;

void list_options(CliOptions *list, const Subcommand *command);

bool is_help(const char *argument);
bool asks_for_help(const Subcommand *command, char **arguments);
void print_overview(void);
void print_command_help(const Subcommand *command);

/* COLUMNS, or else the width of the descriptor's terminal, or else 0 for the library's default. */
size_t terminal_columns(int descriptor);
/* Prints `opening` and a text, wrapped to the stream's width, with later lines from `indent`. */
void print_wrapped(FILE *stream, const char *opening, const char *text, size_t indent);
/* Prints "sbgen: MESSAGE" on stderr, and returns EXIT_TROUBLE. Where the width is unknown, as in a
 * log, it is one line. */
int complain(const char *format, ...) __attribute__((format(printf, 1, 2)));
/* Opens the invocation's context from its options, and again if its snapshot had to be renewed.
 * False, after saying why, on failure. */
bool open_context_quietly(Invocation *invocation);
/* The same, and prints the context's notice. */
bool open_context(Invocation *invocation);
/* The same with the configuration that applies to a script or folder; NULL or "-" is this folder.
 */
bool open_context_at(Invocation *invocation, const char *path);
/* False, after complaining of `error`, unless `status` is SBGEN_OK. */
bool succeeded(sbgen_status status, const sbgen_error *error);
/* Prints and disposes of `text` if `status` is SBGEN_OK, or else complains of `error`. */
int print_result(sbgen_status status, sbgen_text *text, const sbgen_error *error);
/* An sbgen_writer for stdout and stderr. */
void write_stream(sbgen_stream stream, const char *text, size_t length, void *user);
/* Prints a script, which a NUL follows. A terminal gets its control characters spelt out. */
int print_script(const char *text, size_t length);
/* Complains of a failure; a request that was refused gives EXIT_FINDINGS. */
int complain_of_failure(const sbgen_error *error);
/* Whether it has an error or a warning. `report` may be NULL. */
bool has_warnings(const sbgen_report *report);
/* SBGEN_FORMAT_COLOUR where a descriptor is a terminal and NO_COLOR is not set. */
sbgen_format text_format_for(int descriptor);

/* The whole program, when it is run under the name sbatch. `arguments` follow that name. */
int run_as_sbatch(char **arguments);

#endif
