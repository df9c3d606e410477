/* api_loop SITE SCRIPT CALLS: lints one script again and again through the public API. */
#include <sbgen.h>
#include <stdio.h>
#include <stdlib.h>

int main(int argc, char **argv)
{
    if (argc != 4)
        return 2;
    sbgen_options options = SBGEN_OPTIONS_INIT;
    options.site = argv[1];
    sbgen_context *context;
    sbgen_error error;
    sbgen_status status = sbgen_context_open(&context, &options, &error);
    for (long left = strtol(argv[3], NULL, 10); left > 0 && status == SBGEN_OK; left--) {
        sbgen_report *report;
        status = sbgen_lint_file(&report, context, argv[2], &error);
        sbgen_report_free(report);
    }
    sbgen_context_free(context);
    if (status != SBGEN_OK)
        fprintf(stderr, "%s\n", error.message);
    return status == SBGEN_OK ? 0 : 2;
}
