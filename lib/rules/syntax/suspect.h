/* Arguments that sbatch refuses or misreads, and the rules that compete to explain each.
 *
 * One slip often leaves several symptoms: `--nodes = 2` is a bad count and a stray word. So the
 * rules about arguments have no check of their own. suspects_examine offers each argument to their
 * diagnoses, the most particular first, and the first finding settles all that its span covers. */
#ifndef RULES_SYNTAX_SUSPECT_H
#define RULES_SYNTAX_SUSPECT_H

#include "lint/directive_edit.h"
#include "lint/rule.h"

typedef struct {
    const Argument *argument;
    OptionId id;           /* OPT_NONE when the argument has a fault */
    bool malformed;        /* its value is outside the option's grammar */
    const Argument *stray; /* words that are no option, straight after it on its line; or NULL */
    bool refused;          /* Slurm is certain to reject the job over one of the two */
    bool in_directive;     /* of an #SBATCH line */
    bool ends_line;        /* no other option follows on that line */
    Span span;             /* of both */
    Str written;           /* the text of that span */
} Suspect;

/* Whether its value is prose or a command, in which any character may be meant. */
static inline bool suspect_is_free_text(const Suspect *suspect)
{
    return suspect->id == OPT_COMMENT || suspect->id == OPT_WRAP || suspect->id == OPT_EXTRA;
}

/* NULL when the rule has nothing to say. The message gives the cause: "so the job is rejected" is
 * added where that is certain. */
typedef Finding *Diagnosis(Lint *lint, const Suspect *suspect);

Diagnosis diagnose_typographic_character, diagnose_unfilled_placeholder,
    diagnose_variable_in_directive, diagnose_single_dash_option, diagnose_other_scheduler_option,
    diagnose_misplaced_equals, diagnose_missing_value, diagnose_removed_option,
    diagnose_srun_option, diagnose_ambiguous_option, diagnose_unknown_option,
    diagnose_space_in_value, diagnose_stray_text, diagnose_invalid_value;

extern const Rule missing_value_rule, invalid_value_rule;

bool suspects_examine(Lint *lint);

/* Whether a plugin could have added the option that the argument names. */
bool may_be_plugin_option(const Lint *lint, const Argument *argument);
/* Whether it only shows how options are written: --option=value, or --<name>. */
bool is_general_form(const Argument *argument);
/* The text with typographic dashes, quotes and spaces put right. */
Str in_plain_characters(Arena *arena, Str text);

#define UNLESS_PLUGIN ", and rejects the job unless this site has added it"
/* Offers another name for the argument, as help and as a fix. */
void suggest_option(Finding *finding, sbgen_fix_safety safety, const Argument *argument,
                    OptionId id);
/* Makes it an error when the misread value names something that the known cluster cannot have. */
void judge_as_name(const Lint *lint, Finding *finding, const Suspect *suspect);
/* The same, and a note when a later value replaces it or nothing depends on the value. */
void judge_as_misread(const Lint *lint, Finding *finding, const Suspect *suspect);
/* Offers `text` in place of the suspect, as help and as a fix. */
void suggest_rewriting(Finding *finding, sbgen_fix_safety safety, const Suspect *suspect, Str text);

#endif
