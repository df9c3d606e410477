#include "report/resizing.h"

#include "base/data/json.h"
#include "base/text/paint.h"

static void paint_line(const Painter *painter, Paint style, const char *label, const char *text)
{
    buf_puts(painter->out, "  ");
    paint(painter, style, str_of(label));
    paint_wrapped(painter, PAINT_PLAIN, str_of(text), 4);
}

static Str resizing_text(Arena *arena, Str title, const sbgen_resizing *resizing,
                         sbgen_format format, size_t columns)
{
    Buf out = buf_new(arena);
    Painter painter = painter_new(&out, format, columns);
    paint_wrapped(&painter, PAINT_BOLD, title, 4);
    LIST_EACH (change, resizing->changes)
        paint_line(&painter, PAINT_PLAIN, "", (*change)->description);
    LIST_EACH (note, resizing->notes)
        paint_line(&painter, PAINT_CYAN, "note: ", *note);
    LIST_EACH (warning, resizing->warnings)
        paint_line(&painter, PAINT_YELLOW, "warning: ", *warning);
    return buf_str(&out);
}

static void put_text(Arena *arena, json_t *object, const char *key, const char *text)
{
    json_put(arena, object, key, text ? json_text(str_of(text)) : json_null());
}

static void put_texts(Arena *arena, json_t *object, const char *key, const char *const *texts)
{
    json_t *list = json_put(arena, object, key, json_array());
    LIST_EACH (text, texts)
        json_push(arena, list, json_text(str_of(*text)));
}

static Str resizing_json(Arena *arena, json_t *document, const sbgen_resizing *resizing)
{
    json_t *changes = json_put(arena, document, "changes", json_array());
    LIST_EACH (change, resizing->changes) {
        json_t *entry = json_push(arena, changes, json_object());
        put_text(arena, entry, "option", (*change)->option);
        put_text(arena, entry, "old_value", (*change)->old_value);
        put_text(arena, entry, "new_value", (*change)->new_value);
        put_text(arena, entry, "reason", (*change)->reason);
    }
    put_texts(arena, document, "notes", resizing->notes);
    put_texts(arena, document, "warnings", resizing->warnings);
    Buf out = buf_new(arena);
    json_write_line(&out, document, JSON_INDENT(2));
    return buf_str(&out);
}

Str tuning_format(Arena *arena, const Tuning *tuning, sbgen_format format)
{
    const char *path = tuning->source->path;
    if (format != SBGEN_FORMAT_JSON)
        return resizing_text(arena,
                             str_format(arena, "%s: %zu earlier run%s", path, tuning->run_count,
                                        plural((int64_t)tuning->run_count)),
                             &tuning->resizing, format, tuning->columns);
    json_t *document = json_document(arena);
    put_text(arena, document, "path", path);
    json_put(arena, document, "runs", json_integer((json_int_t)tuning->run_count));
    json_put(arena, document, "script", json_text(tuning->script));
    return resizing_json(arena, document, &tuning->resizing);
}

Str retry_format(Arena *arena, const Retry *retry, sbgen_format format)
{
    static const char *const outcomes[] = {[SBGEN_RETRY_READY] = "ready",
                                           [SBGEN_RETRY_NEEDLESS] = "needless",
                                           [SBGEN_RETRY_FUTILE] = "futile"};
    const sbgen_retry *plan = &retry->published;
    if (format != SBGEN_FORMAT_JSON) {
        Str text = resizing_text(arena, str_format(arena, "job %s", retry->job), &plan->resizing,
                                 format, retry->columns);
        if (plan->outcome != SBGEN_RETRY_FUTILE)
            return text;
        Buf out = buf_new(arena);
        buf_format(&out, "%s  After the fix, run:\n    ", text.ptr);
        buf_printable(&out, str_of(plan->command));
        buf_char(&out, '\n');
        return buf_str(&out);
    }
    json_t *document = json_document(arena);
    put_text(arena, document, "job", retry->job);
    put_text(arena, document, "outcome", outcomes[plan->outcome]);
    put_text(arena, document, "tasks", plan->tasks);
    put_text(arena, document, "directory", plan->directory);
    put_texts(arena, document, "arguments", plan->arguments);
    put_text(arena, document, "command", plan->command);
    return resizing_json(arena, document, &plan->resizing);
}
