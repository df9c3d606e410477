#include "history.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

bool is_job_list(const char *word)
{
    return sbgen_is_job_id(word) || (strchr(word, ',') && !word[strspn(word, "0123456789_+,")]);
}

const char **split_job_lists(Invocation *invocation, const char *const *words)
{
    size_t bytes = 0, count = 0;
    for (const char *const *word = words; *word; word++)
        bytes += strlen(*word) + 1;
    const char **ids = invocation->job_ids = malloc((bytes + 1) * sizeof *ids + bytes);
    if (!ids)
        return NULL;
    char *copy = (char *)(ids + bytes + 1);
    for (; *words; words++) {
        char *rest = memcpy(copy, *words, strlen(*words) + 1);
        copy += strlen(*words) + 1;
        while (rest)
            ids[count++] = strsep(&rest, ",");
    }
    ids[count] = NULL;
    return ids;
}

sbgen_format reasons_format(const Invocation *invocation)
{
    return invocation->format == SBGEN_FORMAT_JSON ? SBGEN_FORMAT_JSON
                                                   : text_format_for(STDERR_FILENO);
}

int print_reasons(const Invocation *invocation, sbgen_status status, sbgen_text *text,
                  const sbgen_error *error)
{
    if (status != SBGEN_OK || invocation->format == SBGEN_FORMAT_JSON)
        return print_result(status, text, error);
    fflush(stdout);
    fwrite(text->bytes, 1, text->length, stderr);
    sbgen_text_dispose(text);
    return EXIT_CLEAN;
}
