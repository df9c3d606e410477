/* What a word on sbgen's command line may become. */
#ifndef CLI_SUGGEST_H
#define CLI_SUGGEST_H

#include <sbgen.h>

/* Printed alone, it asks the shell to offer the names of files. */
#define SUGGEST_FILES ":files"

/* Prints "WORD<tab>DETAIL" lines for the last of `words`, which follow "sbgen" and end with NULL.
 */
void suggest(const char *const *words, sbgen_options options);

#endif
