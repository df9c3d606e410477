#include "base/system/file.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/text/buf.h"

enum {
    READ_BYTES = 8191
};

FileKind file_kind(const char *path)
{
    struct stat status;
    if (stat(path, &status) != 0)
        return errno == ELOOP ? FILE_OTHER : FILE_MISSING;
    if (S_ISDIR(status.st_mode))
        return FILE_FOLDER;
    return S_ISREG(status.st_mode) ? FILE_REGULAR : FILE_OTHER;
}

void file_fail(Arena *arena, const char *action, const char *path, int error_number)
{
    char reason[128];
    if (error_number == ENOMEM)
        arena_out_of_memory(arena);
    arena_fail(arena, SBGEN_ERROR_IO, "cannot %s %s: %s", action, path,
               strerror_r(error_number, reason, sizeof reason));
}

void file_require_size(Arena *arena, const char *name, size_t size, size_t limit)
{
    if (size <= limit)
        return;
    bool in_mib = limit % (1 << 20) == 0;
    arena_fail(arena, SBGEN_ERROR_LIMIT, "%s is larger than the limit of %zu %s", name,
               limit >> (in_mib ? 20 : 10), in_mib ? "MiB" : "KiB");
}

size_t file_read_part(Arena *arena, int descriptor, const char *name, char *into, size_t room)
{
    ssize_t got;
    while ((got = read(descriptor, into, room)) < 0)
        if (errno == EAGAIN)
            poll(&(struct pollfd){.fd = descriptor, .events = POLLIN}, 1, -1);
        else if (errno != EINTR)
            file_fail(arena, "read", name, errno);
    return (size_t)got;
}

typedef struct {
    int descriptor;
    const char *name;
    size_t limit;
    bool stops_at_limit;
    Str text;
} FileInput;

/* Growing by doubling would take up to four times a large file's size. */
static void reserve_the_rest(Buf *buf, const FileInput *input)
{
    struct stat status;
    if (input->stops_at_limit || fstat(input->descriptor, &status) != 0 ||
        (size_t)status.st_size <= buf->len)
        return;
    file_require_size(buf->arena, input->name, (size_t)status.st_size, input->limit);
    buf_reserve(buf, (size_t)status.st_size - buf->len + 1);
}

static void read_to_end(Arena *arena, void *argument)
{
    FileInput *input = argument;
    Buf buf = buf_new(arena);
    buf_reserve(&buf, READ_BYTES);
    for (;;) {
        if (buf.len == READ_BYTES)
            reserve_the_rest(&buf, input);
        char *end = buf_reserve(&buf, 1);
        size_t got =
            file_read_part(arena, input->descriptor, input->name, end, buf.capacity - buf.len - 1);
        if (got == 0)
            break;
        buf.len += got;
        if (input->stops_at_limit && buf.len >= input->limit) {
            buf.len = input->limit;
            break;
        }
        file_require_size(arena, input->name, buf.len, input->limit);
    }
    input->text = buf_str(&buf);
}

Str file_read_descriptor(Arena *arena, int descriptor, const char *name, size_t limit)
{
    FileInput input = {.descriptor = descriptor, .name = name, .limit = limit};
    read_to_end(arena, &input);
    return input.text;
}

static bool is_fifo(int descriptor)
{
    struct stat status;
    return fstat(descriptor, &status) == 0 && S_ISFIFO(status.st_mode);
}

static Str open_and_read(Arena *arena, FileInput input)
{
    const char *path = input.name;
    input.descriptor = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    if (input.descriptor < 0)
        file_fail(arena, "read", path, errno);
    sbgen_error error;
    sbgen_status status = arena_run(arena, read_to_end, &input, &error);
    bool unwritten_fifo = input.text.len == 0 && is_fifo(input.descriptor);
    close(input.descriptor);
    if (status != SBGEN_OK)
        arena_fail(arena, status, "%s", error.message);
    if (unwritten_fifo)
        arena_fail(arena, SBGEN_ERROR_IO, "cannot read %s: nothing writes to this pipe", path);
    return input.text;
}

Str file_read(Arena *arena, const char *path, size_t limit)
{
    return open_and_read(arena, (FileInput){.name = path, .limit = limit});
}

Str file_read_start(Arena *arena, const char *path, size_t count)
{
    return open_and_read(arena, (FileInput){.name = path, .limit = count, .stops_at_limit = true});
}

static int compare_entries(const void *a, const void *b)
{
    return str_compare(((const FolderEntry *)a)->name, ((const FolderEntry *)b)->name);
}

typedef struct {
    DIR *folder;
    FolderEntries entries;
} OpenFolder;

static void list_entries(Arena *arena, void *argument)
{
    OpenFolder *opened = argument;
    for (const struct dirent *entry; (entry = readdir(opened->folder));)
        if (entry->d_name[0] != '.')
            VEC_PUSH(
                arena, opened->entries,
                (FolderEntry){str_copy(arena, str_of(entry->d_name)), entry->d_type == DT_REG});
}

FolderEntries file_entries(Arena *arena, const char *folder)
{
    OpenFolder opened = {.folder = opendir(folder)};
    if (!opened.folder)
        file_fail(arena, "read", folder, errno);
    sbgen_status status = arena_run(arena, list_entries, &opened, NULL);
    closedir(opened.folder);
    if (status != SBGEN_OK)
        arena_out_of_memory(arena);
    VEC_SORT(opened.entries, compare_entries);
    return opened.entries;
}

StrList file_list(Arena *arena, const char *folder)
{
    FolderEntries entries = file_entries(arena, folder);
    StrList names = {0};
    VEC_EACH (entry, entries)
        VEC_PUSH(arena, names, entry->name);
    return names;
}

const char *path_join(Arena *arena, const char *folder, Str name)
{
    if (str_starts(name, "/"))
        return str_cstring(arena, name);
    Str start = str_of(folder);
    char *path = arena_grow(arena, folder, start.len, start.len + name.len + 2);
    char *end = path + start.len;
    if (!str_ends(start, "/"))
        *end++ = '/';
    if (name.len)
        memcpy(end, name.ptr, name.len);
    end[name.len] = '\0';
    return path;
}

const char *path_folder(Arena *arena, const char *path)
{
    const char *slash = strrchr(path, '/');
    if (!slash)
        return ".";
    return slash == path ? "/" : str_cstring(arena, (Str){path, (size_t)(slash - path)});
}

Str path_base(Str path)
{
    const char *slash = path.len ? memrchr(path.ptr, '/', path.len) : NULL;
    return slash ? str_from(path, (size_t)(slash - path.ptr) + 1) : path;
}

Str extension_of(Str path)
{
    Str base = path_base(path);
    const char *dot = base.len > 1 ? memrchr(base.ptr + 1, '.', base.len - 1) : NULL;
    return str_from(base, dot ? (size_t)(dot - base.ptr) : base.len);
}
