#include "script/shell/keyword.h"

enum {
    LONGEST_KEYWORD = 8,
    KEYWORDS_OF_A_LENGTH = 7,
};

/* By their lengths. */
static const struct {
    char text[LONGEST_KEYWORD + 1];
    uint8_t keyword;
} keywords[LONGEST_KEYWORD + 1][KEYWORDS_OF_A_LENGTH] = {
    [1] = {{"{", KEY_OPEN_BRACE}, {"}", KEY_CLOSE_BRACE}, {"!", KEY_PREFIX}},
    [2] = {{"if", KEY_IF},
           {"fi", KEY_FI},
           {"do", KEY_DO},
           {"in", KEY_IN},
           {"[[", KEY_OPEN_TEST},
           {"]]", KEY_CLOSE_TEST}},
    [3] = {{"for", KEY_FOR}},
    [4] = {{"then", KEY_THEN},
           {"elif", KEY_ELIF},
           {"else", KEY_ELSE},
           {"done", KEY_DONE},
           {"case", KEY_CASE},
           {"esac", KEY_ESAC},
           {"time", KEY_PREFIX}},
    [5] = {{"while", KEY_WHILE}, {"until", KEY_WHILE}},
    [6] = {{"select", KEY_FOR}},
    [8] = {{"function", KEY_FUNCTION}},
};

Keyword peek_keyword(const Parser *parser, size_t *length)
{
    size_t count = stops_next(parser->stops.unquoted, parser->at, parser->end) - parser->at;
    if (count > LONGEST_KEYWORD)
        return KEY_NONE;
    /* Those made of symbols start at a stop, and so do all in the text's last bytes. */
    char after;
    while ((after = parser_peek(parser, count)) && !ends_word(after))
        if (++count > LONGEST_KEYWORD)
            return KEY_NONE;
    Str text = str_slice(parser_rest(parser), 0, count);
    uint64_t word = str_first_bytes(text);
    *length = text.len;
    for (size_t i = 0; i < KEYWORDS_OF_A_LENGTH; i++)
        if (word == str_first_bytes((Str){keywords[text.len][i].text, LONGEST_KEYWORD}))
            return keywords[text.len][i].keyword;
    return KEY_NONE;
}

bool take_keyword(Parser *parser, Keyword keyword)
{
    size_t length = 0;
    if (peek_keyword(parser, &length) != keyword)
        return false;
    parser->at += length;
    return true;
}

void expect_keyword(Parser *parser, Keyword keyword)
{
    if (!take_keyword(parser, keyword))
        parser_error(parser);
}
