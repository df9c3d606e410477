/* What an editor or a shell asks while someone types: what is this, and what may come next. */
#ifndef SBGEN_EDITOR_H
#define SBGEN_EDITOR_H

#include "sbgen/lint.h"

/* Describes the option at byte `offset` of a script, in a directive or an srun line: what it means,
 * and how its value is read. `markdown` is empty when there is none; else `range` is its place. */
SBGEN_API sbgen_status sbgen_hover(sbgen_text *markdown, sbgen_range *range,
                                   const sbgen_context *context, const char *text, size_t length,
                                   size_t offset, sbgen_error *error);

typedef enum sbgen_completion_kind {
    SBGEN_COMPLETION_OPTION,
    SBGEN_COMPLETION_VALUE,
} sbgen_completion_kind;

/* Only the library makes these, so later versions may add members at the end. */
typedef struct sbgen_completion {
    sbgen_completion_kind kind;
    const char *text;   /* an option that needs a value ends with "=" */
    const char *detail; /* one line; may be empty */
    /* The bytes that `text` replaces: what was typed of it. */
    size_t start_offset, end_offset;
    const char *synopsis; /* of an option, such as "-t, --time=TIME"; of a value, its text */
} sbgen_completion;

typedef struct sbgen_completions sbgen_completions;

/* What may be typed at byte `offset` of a script, in a directive or an srun line: options, their
 * keywords, and the cluster's partitions, features, QOS, licences and GPU types. */
SBGEN_API sbgen_status sbgen_complete(sbgen_completions **completions, const sbgen_context *context,
                                      const char *text, size_t length, size_t offset,
                                      sbgen_error *error);
/* The same at the end of `word`, on sbatch's command line. `previous` is the word before, or NULL.
 * Offsets count in `word`. */
SBGEN_API sbgen_status sbgen_complete_word(sbgen_completions **completions,
                                           const sbgen_context *context, const char *previous,
                                           const char *word, sbgen_error *error);
/* The names that sbgen_request_set_template takes, each with its summary. */
SBGEN_API sbgen_status sbgen_complete_template(sbgen_completions **completions,
                                               const sbgen_context *context, sbgen_error *error);
SBGEN_API void sbgen_completions_free(sbgen_completions *completions);

SBGEN_API size_t sbgen_completions_count(const sbgen_completions *completions);
/* NULL past the end. */
SBGEN_API const sbgen_completion *sbgen_completions_item(const sbgen_completions *completions,
                                                         size_t index);

#endif
