/* The formats that give a finding one line: GCC's, and GitHub's workflow commands. */
#include "report/format.h"

/* Printable text in which each of the `special` characters is spelt as a number. */
static void add_escaped(Buf *out, const char *text, const char *special, bool as_percent)
{
    while (*text) {
        size_t plain = strcspn(text, special);
        buf_printable(out, (Str){text, plain});
        text += plain;
        if (*text)
            buf_format(out, as_percent ? "%%%02X" : "\\x%02x", (unsigned char)*text++);
    }
}

static void write_gcc(Buf *out, const FileView *view)
{
    for (size_t i = 0; i < view->file->findings.count; i++) {
        const sbgen_finding *finding = &view->findings[i];
        add_escaped(out, finding->path, "\n", false);
        buf_format(out, ":%zu:%zu: %s: ", finding->range.line, finding->range.column,
                   sbgen_severity_name(finding->severity));
        add_escaped(out, finding->message, "\n", false);
        buf_format(out, " [%s]\n", finding->rule);
    }
}

static void write_github(Buf *out, const FileView *view)
{
    for (size_t i = 0; i < view->file->findings.count; i++) {
        const sbgen_finding *finding = &view->findings[i];
        const sbgen_range *range = &finding->range;
        buf_format(out, "::%s file=",
                   finding->severity == SBGEN_NOTE ? "notice"
                                                   : sbgen_severity_name(finding->severity));
        add_escaped(out, finding->path, "%\r\n:,", true);
        buf_format(out, ",line=%zu,endLine=%zu", range->line, range->end_line);
        if (range->line == range->end_line)
            buf_format(out, ",col=%zu,endColumn=%zu", range->column, range->end_column);
        buf_format(out, ",title=sbgen (%s)::", finding->rule);
        add_escaped(out, finding->message, "%\r\n", true);
        buf_puts(out, *finding->help ? "%0Ahelp: " : "");
        add_escaped(out, finding->help, "%\r\n", true);
        buf_char(out, '\n');
    }
}

const Format gcc_format = {.write_file = write_gcc};
const Format github_format = {.write_file = write_github};
