/* Running the rules. */
#ifndef LINT_LINT_H
#define LINT_LINT_H

#include "lint/rule.h"

enum {
    SCRIPT_LIMIT_BYTES = 16 * 1024 * 1024
};

typedef struct {
    const Source *source;
    sbgen_verdict verdict;
    FindingList findings;  /* in the order of their places */
    bool is_not_a_job;     /* so its verdict is not put into words */
    bool lacks_directives; /* it is a script, and none is live */
    size_t body_start;     /* of a script */
} FileReport;

/* What stands behind the public sbgen_report. */
typedef struct sbgen_report {
    Arena *arena;
    size_t columns;     /* of the context */
    bool keeps_repeats; /* for an editor, which marks each place */
    VEC(FileReport) files;
    VEC(sbgen_finding) published; /* every file's findings in turn, with lines and columns */
} Report;

/* Runs the rules of a scope on every release that the context leaves possible, and merges what
 * they find. `start` needs its arena, context and source, and whatever the scope's rules read. */
FileReport lint_run(Lint start, Scope scope);

/* Fills in the text, header, job and cluster, from the arena, context, release and source. */
void lint_read_job(Lint *lint);

/* A copy of the caller's path and text or, when `text.ptr` is NULL, the file read; "-" is standard
 * input. */
const Source *source_load(Arena *arena, const char *path, Str text);

#define WRAP_SHEBANG "#!/bin/sh\n"
/* The script that sbatch makes of --wrap's text. */
Source wrapped_script(Arena *arena, Str text);

/* Lints one job script, skipping rules that are switched off. The rest is left to report_add. */
FileReport lint_script(Arena *arena, const Context *context, const Source *source);

Report *report_new(Arena *arena);
/* Drops the findings that are switched off, and then those that others supersede. The files are
 * parts of one whole, such as a slurm.conf and its gres.conf. */
void findings_filter(Arena *arena, const Context *context, FileReport *files, size_t count);
/* Adds a file whose findings were filtered, and folds their repeats. */
void report_add_filtered(Report *report, const Context *context, FileReport file);
/* Both steps. */
void report_add(Report *report, const Context *context, FileReport file);
/* The worst of its files. */
sbgen_verdict report_verdict(const Report *report);

#endif
