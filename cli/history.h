/* What usage, tune and retry share. */
#ifndef CLI_HISTORY_H
#define CLI_HISTORY_H

#include "cli.h"

/* Whether the word is a job id, or several with commas between them. */
bool is_job_list(const char *word);
/* The ids in such words, NULL-terminated. They are the invocation's. NULL when out of memory. */
const char **split_job_lists(Invocation *invocation, const char *const *words);

/* Reasons are text for stderr, or else JSON for stdout. */
sbgen_format reasons_format(const Invocation *invocation);
/* Like print_result. */
int print_reasons(const Invocation *invocation, sbgen_status status, sbgen_text *text,
                  const sbgen_error *error);

#endif
