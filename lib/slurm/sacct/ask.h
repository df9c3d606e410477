/* Running sacct, sstat and the like, so that their output has the form that sbgen reads. */
#ifndef SLURM_SACCT_ASK_H
#define SLURM_SACCT_ASK_H

#include "base/system/process.h"

enum {
    SLURM_ANSWER_MILLISECONDS = 30000
};

/* It stands between the cells, since a name or a path may hold a bar. */
#define SACCT_DELIMITER "\x1f"

/* Runs the NULL-terminated `words` without the user's settings for the form of the output. */
ProcessResult slurm_ask(Arena *arena, const Host *host, const char *const *words);

/* The same for a table of sacct or sstat. `columns` are separated by commas. Those that this
 * release lacks are left out. The last must be one that cannot hold a newline. `sink` may be NULL.
 */
ProcessResult sacct_ask(Arena *arena, const Host *host, const char *const *words,
                        const char *columns, const OutputSink *sink);

/* The script that the job ran, where the database stores scripts; or else empty. */
Str sacct_stored_script(Arena *arena, const Host *host, const char *job_id);

#endif
