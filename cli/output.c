#include <libgen.h>
#include <limits.h>
#include <stdarg.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/stat.h>
#include <unistd.h>

#include "cli.h"

size_t terminal_columns(int descriptor)
{
    const char *variable = getenv("COLUMNS");
    long columns = variable ? strtol(variable, NULL, 10) : 0;
    struct winsize window;
    if (columns > 0)
        return (size_t)columns;
    return ioctl(descriptor, TIOCGWINSZ, &window) == 0 ? window.ws_col : 0;
}

static void print_in_columns(FILE *stream, const char *opening, const char *text, size_t indent,
                             size_t columns)
{
    sbgen_text wrapped;
    sbgen_error error;
    if (sbgen_wrap(&wrapped, opening, text, indent, columns, &error) == SBGEN_OK)
        fputs(wrapped.bytes, stream);
    else
        fprintf(stderr, "sbgen: %s\n", error.message);
    sbgen_text_dispose(&wrapped);
}

void print_wrapped(FILE *stream, const char *opening, const char *text, size_t indent)
{
    print_in_columns(stream, opening, text, indent, terminal_columns(fileno(stream)));
}

int complain(const char *format, ...)
{
    sbgen_error error;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(error.message, sizeof error.message, format, arguments);
    va_end(arguments);
    size_t columns = terminal_columns(STDERR_FILENO);
    print_in_columns(stderr, "sbgen: ", error.message, 2, columns ? columns : SIZE_MAX);
    return EXIT_TROUBLE;
}

bool succeeded(sbgen_status status, const sbgen_error *error)
{
    if (status != SBGEN_OK)
        complain("%s", error->message);
    return status == SBGEN_OK;
}

bool open_context_quietly(Invocation *invocation)
{
    bool is_renewed = false;
    sbgen_error error;
    sbgen_status status = sbgen_context_open(&invocation->context, &invocation->options, &error);
    if (status == SBGEN_OK && !invocation->command->keeps_snapshot)
        sbgen_snapshot_renew(&is_renewed, invocation->context, NULL);
    if (is_renewed) {
        sbgen_context_free(invocation->context);
        status = sbgen_context_open(&invocation->context, &invocation->options, &error);
    }
    return succeeded(status, &error);
}

bool open_context(Invocation *invocation)
{
    if (!open_context_quietly(invocation))
        return false;
    if (sbgen_context_notice(invocation->context))
        complain("%s", sbgen_context_notice(invocation->context));
    return true;
}

bool open_context_at(Invocation *invocation, const char *path)
{
    char folder[PATH_MAX];
    snprintf(folder, sizeof folder, "%s", path ? path : ".");
    struct stat status;
    bool is_folder = stat(folder, &status) == 0 && S_ISDIR(status.st_mode);
    invocation->options.directory = is_folder ? folder : dirname(folder);
    invocation->options.sbatch_arguments = invocation->rest;
    bool is_open = open_context(invocation);
    invocation->options.directory = NULL;
    return is_open;
}

int print_result(sbgen_status status, sbgen_text *text, const sbgen_error *error)
{
    if (status != SBGEN_OK)
        return complain("%s", error->message);
    fwrite(text->bytes, 1, text->length, stdout);
    sbgen_text_dispose(text);
    return EXIT_CLEAN;
}

void write_stream(sbgen_stream stream, const char *text, size_t length, void *user)
{
    (void)user;
    fwrite(text, 1, length, stream == SBGEN_STREAM_OUTPUT ? stdout : stderr);
}

int print_script(const char *text, size_t length)
{
    if (!isatty(STDOUT_FILENO)) {
        fwrite(text, 1, length, stdout);
        return EXIT_CLEAN;
    }
    size_t size = (length + 1) * sizeof "\\xNN";
    char *printable = malloc(size);
    if (!printable)
        return complain("out of memory");
    for (const char *part = text; part <= text + length; part += strlen(part) + 1) {
        sbgen_make_printable(printable, size, part);
        printf("%s%s", part > text ? "\\x00" : "", printable);
    }
    free(printable);
    return EXIT_CLEAN;
}

int complain_of_failure(const sbgen_error *error)
{
    complain("%s", error->message);
    return error->status == SBGEN_ERROR_REFUSED ? EXIT_FINDINGS : EXIT_TROUBLE;
}

bool has_warnings(const sbgen_report *report)
{
    for (size_t index = 0; report && index < sbgen_report_count(report); index++)
        if (sbgen_report_finding(report, index)->severity > SBGEN_NOTE)
            return true;
    return false;
}

sbgen_format text_format_for(int descriptor)
{
    const char *no_colour = getenv("NO_COLOR");
    return isatty(descriptor) && !(no_colour && *no_colour) ? SBGEN_FORMAT_COLOUR
                                                            : SBGEN_FORMAT_TEXT;
}
