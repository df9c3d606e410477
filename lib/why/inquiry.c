#include "why/inquiry.h"

#include "why/listing.h"

Inquiry *inquiry_new(Arena *arena, const Context *context)
{
    Inquiry *inquiry = ARENA_NEW(arena, Inquiry);
    *inquiry = (Inquiry){.arena = arena, .scratch = arena_child(arena), .context = context};
    inquiry->catalogue = catalogue_load(arena, &context->site->config);
    LIST_EACH (phrase, listing_phrases)
        phrases_add(inquiry->catalogue->phrases, str_of(*phrase), NULL);
    inquiry->trackers = ARENA_ARRAY(arena, Tracker, inquiry->catalogue->slots.count);
    return inquiry;
}

const Request *inquiry_request(Inquiry *inquiry)
{
    static const Request nothing;
    if (!inquiry->script)
        return &nothing;
    if (inquiry->request)
        return inquiry->request;
    Release release = release_of(inquiry->context->release);
    Lint lint = {.arena = inquiry->arena,
                 .context = inquiry->context,
                 .release = &release,
                 .source = inquiry->script};
    lint_read_job(&lint);
    inquiry->request = lint.job->requests.items;
    return inquiry->request;
}

Sighting *inquiry_sighting_in(Inquiry *inquiry, Slot *slot, const char *log)
{
    Sighting **sighting = &inquiry->trackers[slot->number].in_log;
    if (!*sighting || (*sighting)->log != log) {
        *sighting = ARENA_NEW(inquiry->arena, Sighting);
        **sighting = (Sighting){.slot = slot, .job = inquiry->owner, .log = log};
    }
    return *sighting;
}

/* The line without its colours, cut down to the part around `focus`. */
static Str quote(Arena *arena, const char *log, size_t number, Str line, size_t focus)
{
    size_t start = line.len > QUOTE_MOST_BYTES && focus > QUOTE_MOST_BYTES / 2
                       ? focus - QUOTE_MOST_BYTES / 3
                       : 0;
    Str part = str_trim(str_slice(line, start, start + QUOTE_MOST_BYTES));
    Buf text = buf_new(arena);
    buf_format(&text, "%s:%zu: %s", log, number, start ? "..." : "");
    for (size_t i = 0; i < part.len; i++) {
        if (str_starts(str_from(part, i), "\x1b["))
            while (i < part.len && !is_letter(part.ptr[i]))
                i++;
        else
            buf_char(&text, (char)(part.ptr[i] ? part.ptr[i] : ' '));
    }
    buf_puts(&text, start + QUOTE_MOST_BYTES < line.len ? "..." : "");
    return buf_str(&text);
}

static size_t first_phrase(const Entry *entry, Str line)
{
    VEC_EACH (phrase, entry->triggers[TRIGGER_TEXT])
        if (str_contains(line, phrase->ptr))
            return str_find(line, phrase->ptr);
    return 0;
}

/* Counts the line, and is true if it is the sighting's first. */
static bool count_line(Inquiry *inquiry, Sighting *sighting, size_t number)
{
    if (sighting->last_line == number || sighting->lines == MOST_LINES_COUNTED)
        return false;
    sighting->last_line = number;
    if (sighting->lines++ || inquiry->sightings.count >= MOST_SIGHTINGS)
        return false;
    VEC_PUSH(inquiry->arena, inquiry->sightings, sighting);
    return true;
}

void inquiry_try_line(Inquiry *inquiry, Sighting *sighting, Str line, size_t number)
{
    Arena *arena = inquiry->arena;
    const Entry *entry = catalogue_entry(inquiry->catalogue, sighting->slot);
    if (entry->pattern) {
        bool found = pattern_match(inquiry->scratch, entry->pattern, line).found;
        arena_reset(inquiry->scratch);
        if (!found)
            return;
    }
    if (!count_line(inquiry, sighting, number))
        return;
    if (entry->pattern)
        sighting->match = pattern_match(arena, entry->pattern, str_copy(arena, line));
    size_t focus = first_phrase(entry, line);
    sighting->evidence =
        quote(arena, sighting->log, number, line, focus ? focus : sighting->match.span.start);
}

void inquiry_capture_reason(Inquiry *inquiry, Sighting *sighting, Str reason)
{
    const Entry *entry = catalogue_entry(inquiry->catalogue, sighting->slot);
    if (entry->pattern && !entry->triggers[TRIGGER_TEXT].count)
        sighting->match =
            pattern_match(inquiry->arena, entry->pattern, str_copy(inquiry->arena, reason));
}

void inquiry_add_reason(Inquiry *inquiry, Str reason, const char *log, Str line, size_t number)
{
    Slot *slot = catalogue_find(inquiry->catalogue, TRIGGER_REASON, reason);
    Sighting *sighting = slot ? inquiry_sighting_in(inquiry, slot, log) : NULL;
    if (!sighting || !count_line(inquiry, sighting, number))
        return;
    inquiry_capture_reason(inquiry, sighting, reason);
    sighting->evidence = quote(inquiry->arena, log, number, line, 0);
}
