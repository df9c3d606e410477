#include "cli.h"

static int run(Invocation *invocation)
{
    if (invocation->word_count > 1)
        return complain("explain takes one rule or subject");
    sbgen_text text;
    sbgen_error error;
    return print_result(sbgen_explain_wrapped(&text, invocation->words[0], invocation->format,
                                              invocation->options.columns, &error),
                        &text, &error);
}

const Subcommand explain_command = {
    .name = "explain",
    .usage = "[RULE]",
    .summary = "list the rules, or explain one",
    .description =
        "Explains a rule: what goes wrong in the job, with a bad and a good example. With the name of a subject, it lists that subject's rules. With no name, it lists all rules.",
    .formats = FORMAT_BIT(SBGEN_FORMAT_JSON),
    .run = run,
};
