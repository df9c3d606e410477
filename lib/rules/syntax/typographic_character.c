#include "rules/syntax/suspect.h"

const Rule typographic_character_rule = {
    .name = "typographic-character",
    .summary = "a directive holds a typographic dash, quote or space",
    .explanation =
        "Word processors, slides and web pages change some characters. They turn -- into a long dash, straight quotes into curly ones, and spaces into no-break spaces. These look almost the same, but sbatch knows only the plain ones. It refuses the line, or makes the character part of a name.\n\n"
        "This is a note when sbatch accepts the value and the job does not depend on it.",
    .severity = SBGEN_WARNING,
    .fix = SBGEN_FIX_SAFE,
    .example = {.bad = "#SBATCH \xe2\x80\x93mem=8G\n", .good = "#SBATCH --mem=8G\n"},
};

/* In a value that sbatch accepts, a dash or an apostrophe may be meant, as may anything in quotes.
 */
static const Lookalike *find_culprit(const Suspect *suspect, uint32_t *code)
{
    bool accepted = !suspect->refused && suspect->argument->option;
    for (Str rest = suspect->written; rest.len;) {
        if (accepted && (rest.ptr[0] == '"' || rest.ptr[0] == '\''))
            break;
        bool opens_value = rest.ptr == suspect->argument->value.ptr;
        const Lookalike *found = take_character(&rest, code);
        if (found && (!accepted || found->plain == ' ' || !found->plain ||
                      (opens_value && found->plain != '-')))
            return found;
    }
    return NULL;
}

Finding *diagnose_typographic_character(Lint *lint, const Suspect *suspect)
{
    if (!suspect->in_directive)
        return NULL;
    unsigned bits = 0;
    for (size_t i = 0; i < suspect->written.len; i++)
        bits |= (unsigned char)suspect->written.ptr[i];
    uint32_t code = 0;
    const Lookalike *culprit = bits & 0x80 ? find_culprit(suspect, &code) : NULL;
    if (!culprit)
        return NULL;
    lint->rule = &typographic_character_rule;
    Finding *finding =
        lint_report(lint, suspect->span, "sbatch reads %s (U+%04X) here as part of a word",
                    culprit->name, code);
    Str plain = in_plain_characters(lint->arena, suspect->written);
    bool hides_option = str_contains(plain, " -") && !suspect->refused;
    if (hides_option)
        rate_as_name(lint, finding, suspect);
    else
        rate_as_misread(lint, finding, suspect);
    if (!hides_option && is_log_option(suspect->id) && !str_equal(plain, str_trim(plain)))
        finding->severity = SBGEN_NOTE; /* the log is written, and its name only ends in a blank */
    finding_edit(finding, hides_option ? SBGEN_FIX_UNSAFE : SBGEN_FIX_SAFE, suspect->span, plain);
    if (str_trim(plain).len)
        finding_help(finding, "type it with plain characters: %.*s", STR_ARG(str_trim(plain)));
    else
        finding_help(finding, "delete it");
    return finding;
}
