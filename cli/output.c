#include <libgen.h>
#include <limits.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "cli.h"

int complain(const char *format, ...)
{
    sbgen_error raw;
    char printable[sizeof raw.message];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(raw.message, sizeof raw.message, format, arguments);
    va_end(arguments);
    sbgen_make_printable(printable, sizeof printable, raw.message);
    fprintf(stderr, "sbgen: %s\n", printable);
    return EXIT_TROUBLE;
}

sbgen_context *open_context(const Invocation *invocation)
{
    sbgen_context *context;
    sbgen_error error;
    if (sbgen_context_open(&context, &invocation->options, &error) != SBGEN_OK)
        complain("%s", error.message);
    else if (sbgen_context_notice(context))
        complain("%s", sbgen_context_notice(context));
    return context;
}

sbgen_context *open_context_at(const Invocation *invocation, const char *path)
{
    char folder[PATH_MAX];
    snprintf(folder, sizeof folder, "%s", path ? path : ".");
    struct stat status;
    bool is_folder = stat(folder, &status) == 0 && S_ISDIR(status.st_mode);
    Invocation there = *invocation;
    there.options.directory = is_folder ? folder : dirname(folder);
    there.options.sbatch_arguments = invocation->rest;
    return open_context(&there);
}

int print_result(sbgen_status status, sbgen_text *text, const sbgen_error *error)
{
    if (status != SBGEN_OK)
        return complain("%s", error->message);
    fwrite(text->bytes, 1, text->length, stdout);
    sbgen_text_dispose(text);
    return EXIT_CLEAN;
}

sbgen_format text_format_for(int descriptor)
{
    const char *no_colour = getenv("NO_COLOR");
    return isatty(descriptor) && !(no_colour && *no_colour) ? SBGEN_FORMAT_COLOUR
                                                            : SBGEN_FORMAT_TEXT;
}
