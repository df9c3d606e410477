/* sacct's SubmitLine. Slurm joins the words with spaces and keeps no quotes, so where a value ends
 * has to be worked out. */
#ifndef TUNE_SUBMIT_LINE_H
#define TUNE_SUBMIT_LINE_H

#include "slurm/options/argument.h"

/* The spans of the words and arguments lie in the line. */
typedef struct {
    bool is_sbatch;
    WordList option_words; /* all before the script */
    ArgumentList options;
    Str script; /* empty with --wrap, or when it came from stdin */
    WordList script_arguments;
} SubmitLine;

typedef struct {
    /* Whether the text, which may be several words, is the script's path. */
    bool (*is_script)(const void *user, Str path);
    const void *user;
    Str wrapped; /* the command of --wrap, where it is known */
} SubmitHints;

SubmitLine submit_line_read(Arena *arena, Str line, const SubmitHints *hints, Release *release);

#endif
