/* Reading files, and paths. Failures unwind with a message that names the path. */
#ifndef BASE_SYSTEM_FILE_H
#define BASE_SYSTEM_FILE_H

#include "base/text/str.h"

typedef enum {
    FILE_MISSING,
    FILE_REGULAR,
    FILE_FOLDER,
    FILE_OTHER,
} FileKind;

/* Follows symbolic links. A loop of them is FILE_OTHER, so that reading it says what is wrong. */
FileKind file_kind(const char *path);

/* The whole file, NUL-terminated; past `limit` bytes it is refused. A pipe is read to its end, but
 * a FIFO that nobody writes to is refused rather than waited for. */
Str file_read(Arena *arena, const char *path, size_t limit);
/* At most the first `count` bytes. */
Str file_read_start(Arena *arena, const char *path, size_t count);
Str file_read_descriptor(Arena *arena, int descriptor, const char *name, size_t limit);
/* One read, which waits for data also on a descriptor that does not block. 0 at the end. */
size_t file_read_part(Arena *arena, int descriptor, const char *name, char *into, size_t room);

typedef struct {
    Str name;
    bool is_surely_regular; /* some file systems do not say */
} FolderEntry;

typedef VEC(FolderEntry) FolderEntries;

/* What is in a folder, sorted, without the names that start with a dot. */
FolderEntries file_entries(Arena *arena, const char *folder);
StrList file_list(Arena *arena, const char *folder);

/* Fails with "cannot ACTION PATH: " and the text of `error_number`. */
_Noreturn void file_fail(Arena *arena, const char *action, const char *path, int error_number);
/* Refuses a text that is larger than `limit`, a whole number of KiB. */
void file_require_size(Arena *arena, const char *name, size_t size, size_t limit);

/* `name` itself when it is absolute. */
const char *path_join(Arena *arena, const char *folder, Str name);
/* "." when the path has no slash. */
const char *path_folder(Arena *arena, const char *path);
Str path_base(Str path);
/* With its dot; empty when the name has none. */
Str extension_of(Str path);

#endif
