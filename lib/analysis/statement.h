/* Questions about a statement as it is written. */
#ifndef ANALYSIS_STATEMENT_H
#define ANALYSIS_STATEMENT_H

#include "analysis/analysis.h"

typedef struct {
    const ShellWord *word;
    const ShellAssignment *assignment; /* whose value it is, or NULL */
    const ShellRedirect *redirect;     /* whose target it is, or NULL */
} WrittenWord;

typedef VEC(WrittenWord) WrittenWords;

WrittenWords statement_collect_words(Analysis *analysis, const Statement *statement, unsigned rare);

/* Its words, values and file names that have any of these RareCharacter bits; all of them for 0. */
static inline WrittenWords statement_words(Analysis *analysis, const Statement *statement,
                                           unsigned rare)
{
    bool has_none = rare && statement->node->kind == NODE_SIMPLE && !(statement->node->rare & rare);
    return has_none ? (WrittenWords){0} : statement_collect_words(analysis, statement, rare);
}

/* The word's parts; a plain word gets one. */
const ShellPart *word_parts(Analysis *analysis, const ShellWord *word);

/* Its first word as it is written, if the shell looks for a program of that name which is not
 * known; else nothing. */
Str statement_unknown_name(const Analysis *analysis, const Statement *statement);
/* Whether the word is only shown to the user, or goes into a variable that nothing acts on. */
bool word_is_harmless(Analysis *analysis, const Statement *statement, WrittenWord word);

/* The text of a word without expansions, quoted or not; else nothing. */
static inline Str word_plain_text(Str script, const ShellWord *word)
{
    const ShellPart *part = word->parts;
    return !part                                    ? span_text(script, word->span)
           : part->kind == PART_TEXT && !part->next ? part->text
                                                    : (Str){0};
}

static inline bool is_numeric_comparison(Str word)
{
    static const char *const operators[] = {"-eq", "-ne", "-lt", "-le", "-gt", "-ge", NULL};
    return str_is_any(word, operators);
}

#endif
