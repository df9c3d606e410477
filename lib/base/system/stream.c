#include "base/system/stream.h"

#include <errno.h>
#include <fcntl.h>
#include <unistd.h>

#include "base/system/file.h"

Stream *stream_of_text(Arena *arena, const char *name, Str text)
{
    return ARENA_COPY(arena, Stream,
                      {.arena = arena, .name = name, .descriptor = -1, .text = text});
}

void stream_close(Stream *stream)
{
    if (stream->owns_descriptor)
        close(stream->descriptor);
    stream->owns_descriptor = false;
}

static void release(void *stream)
{
    stream_close(stream);
}

Stream *stream_open(Arena *arena, const char *path)
{
    bool is_stdin = strcmp(path, "-") == 0;
    const char *name = is_stdin ? "stdin" : str_cstring(arena, str_of(path));
    Stream *stream = stream_of_text(arena, name, (Str){0});
    /* Without blocking, so that a FIFO that nobody writes to is empty and not endless. */
    stream->descriptor = is_stdin ? STDIN_FILENO : open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    if (stream->descriptor < 0)
        file_fail(arena, "read", path, errno);
    stream->owns_descriptor = !is_stdin;
    arena_defer(arena, release, stream);
    return stream;
}

size_t stream_read(Stream *stream, char *into, size_t room)
{
    if (stream->descriptor >= 0)
        return file_read_part(stream->arena, stream->descriptor, stream->name, into, room);
    Str part = str_slice(stream->text, 0, room);
    stream->text = str_from(stream->text, room);
    if (part.len)
        memcpy(into, part.ptr, part.len);
    return part.len;
}
