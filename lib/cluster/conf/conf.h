/* The syntax that slurm.conf, gres.conf and cgroup.conf share: lines of Key=Value. */
#ifndef CLUSTER_CONF_CONF_H
#define CLUSTER_CONF_CONF_H

#include "base/text/span.h"
#include "cluster/conf/keys.h"

enum {
    CONF_LIMIT_BYTES = 64 * 1024 * 1024, /* of a file and all that it includes */
    CONF_MOST_FILES = 4096,
    CONF_MOST_PROBLEMS = 10000,
    CONF_MOST_DEPTH = 16, /* of Include */
    /* A DEFAULT line longer than this counts again for each line that takes its values. */
    CONF_LONG_DEFAULT_BYTES = 1024,
    CONF_MOST_INHERITED_BYTES = 8 * 1024 * 1024,
};

typedef struct {
    const char *path;
    Str text;
} ConfFile;

/* The text of a file that the user did not name. It may not be a terminal or a pipe, which would
 * be waited for. */
Str conf_text(Arena *arena, const char *path, size_t limit);
/* The same, of file->path into file->text. False when it cannot; `error` may be NULL. */
bool conf_file_load(Arena *arena, ConfFile *file, sbgen_error *error);
/* Fails if the file is compressed, is in UTF-16, or would be read as one long line. */
void conf_require_lines(Arena *arena, const ConfFile *file);
/* Fails with SBGEN_ERROR_INPUT and "FILE:LINE: " before the message. */
_Noreturn void conf_fail(Arena *arena, const ConfFile *file, Span span, const char *format, ...)
    PRINTF_LIKE(4, 5);

/* The same, for a value that `key` does not take. */
_Noreturn void conf_fail_value(Arena *arena, const ConfFile *file, Span span, Str key, Str value);

typedef struct ConfLine ConfLine;

typedef struct {
    Str key, value;            /* the value is without quotes, escapes and continuations */
    Span key_span, value_span; /* as written, in the line's file */
    const ConfLine *line;
    const ConfKey *known; /* NULL when no release takes the key on such a line */
} ConfEntry;

/* A line with its continuations. It has at least one entry. */
struct ConfLine {
    const ConfFile *file;
    Span span;
    size_t number; /* in its file, from 1 */
    ConfSection section;
    VEC(ConfEntry) entries;
    const ConfLine *defaults; /* what the DEFAULT lines above it give, or NULL */
    const StrList *repeats;   /* see CONF_MERGE_REPEATS; may be NULL */
};

typedef VEC(ConfLine) ConfLines;

typedef enum {
    CONF_NOT_KEY_VALUE,      /* a word that is no Key=Value; the line is read on after it */
    CONF_NO_VALUE,           /* "Key=" ends the line */
    CONF_BYTE_ORDER_MARK,    /* it is skipped, which Slurm does not do */
    CONF_NOT_LINES,          /* conf_require_lines refuses the file, which is not read */
    CONF_INCLUDE_UNREADABLE, /* `detail` says why */
    CONF_INCLUDE_REFUSED,    /* it has a wildcard, includes itself, or lies too deep */
} ConfProblemKind;

typedef struct {
    ConfProblemKind kind;
    const ConfFile *file;
    Span span;
    ConfSection section; /* the line's */
    Str line_key;        /* the line's first key; empty if the problem comes before any */
    Str detail;          /* a whole message, lower case and without the place */
} ConfProblem;

typedef struct {
    VEC(const ConfFile *) files; /* the named one first */
    ConfLines lines;             /* in the order that Slurm reads them, Includes in place */
    ConfLine settings;           /* the last entry of each known key that is on a line of its own */
    VEC(ConfProblem) problems;
} Conf;

typedef enum {
    CONF_KEEP_EVERY_LINE,
    /* Large sites write a line for each node, and have few kinds of node. A NodeName line that
     * differs from an earlier one only in its names and addresses is not parsed again: its
     * NodeName is added to the earlier line's `repeats`. */
    CONF_MERGE_REPEATS,
} ConfDetail;

/* `usual` is SECTION_SETTING for a slurm.conf. A file with a NULL path gives an empty Conf. It
 * fails only past a limit. An included file that is not at its absolute path is looked for beside
 * `file`, as in a copy of a site's directory. */
Conf conf_parse(Arena *arena, ConfFile file, ConfSection usual, ConfDetail detail);
/* Sets each entry's `line`, once the lines no longer move. */
void conf_link_entries(ConfLines *lines);
/* The same, and the lines' `defaults` and the `settings`. conf_parse ends with it. */
void conf_link(Arena *arena, Conf *conf);

/* The last entry with this key in any letter case, on the line or among its defaults; or NULL. */
const ConfEntry *conf_entry(const ConfLine *line, const char *key);

/* Each of these takes NULL for an absent entry. */
static inline Str entry_value(const ConfEntry *entry)
{
    return entry ? entry->value : (Str){0};
}

static inline const ConfEntry *entry_or(const ConfEntry *entry, const ConfEntry *otherwise)
{
    return entry ? entry : otherwise;
}

/* "cgroup" for "task/cgroup"; a word without a slash stays as it is. */
Str plugin_name(Str word);
/* Whether a comma-separated value lists one of the space-separated `words`, in any letter case and
 * with or without a "plugin/" in front. */
bool entry_has(const ConfEntry *entry, const char *words);
/* Whether the text occurs anywhere in the value, in any letter case. */
bool entry_mentions(const ConfEntry *entry, const char *text);

static inline Str conf_value(const ConfLine *line, const char *key)
{
    return entry_value(conf_entry(line, key));
}

static inline bool conf_line_is(const ConfLine *line, const char *first_key)
{
    return str_is_nocase(line->entries.items[0].key, first_key);
}

/* The value of its first key, such as a partition's name. */
static inline Str conf_line_name(const ConfLine *line)
{
    return line->entries.items[0].value;
}

/* Whether it only gives the values that later lines of its kind start from. */
static inline bool conf_line_is_default(const ConfLine *line)
{
    return (line->section == SECTION_NODE || line->section == SECTION_PARTITION) &&
           str_is_nocase(conf_line_name(line), "DEFAULT");
}

#endif
