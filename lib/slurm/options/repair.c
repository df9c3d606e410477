#include "slurm/options/repair.h"

#include "base/number.h"
#include "base/text/suggest.h"
#include "slurm/options/keyword.h"
#include "slurm/options/value.h"
#include "slurm/values/duration.h"
#include "slurm/values/memory.h"

enum {
    THOUSANDTHS = 1000
};

static Str replace_all(Arena *arena, Str text, const char *old, const char *new)
{
    Buf result = buf_new(arena);
    while (text.len) {
        size_t at = str_find(text, old);
        buf_add(&result, str_slice(text, 0, at));
        if (at < text.len)
            buf_puts(&result, new);
        text = str_from(text, at + strlen(old));
    }
    return buf_str(&result);
}

/* "2.5" is 2500. Further decimals round it up, since no fix may ask for less. */
static bool take_decimal(Str *text, int64_t *thousandths)
{
    if (!str_take_number(text, thousandths))
        return false;
    *thousandths = number_times(*thousandths, THOUSANDTHS);
    bool has_more = false;
    if (str_take(text, "."))
        for (int64_t worth = 100; text->len && is_digit(text->ptr[0]); worth /= 10) {
            *thousandths = number_add(*thousandths, worth * (text->ptr[0] - '0'));
            has_more |= !worth && text->ptr[0] != '0';
            *text = str_from(*text, 1);
        }
    *thousandths = number_add(*thousandths, has_more);
    return *thousandths < INT64_MAX;
}

/* "2h", "1h30min", "1.5days". */
static bool parse_with_units(Str text, int64_t *seconds)
{
    static const struct {
        const char *name, *short_name;
        int64_t seconds;
    } units[] = {{"seconds", "secs", 1},
                 {"minutes", "mins", 60},
                 {"hours", "hrs", 3600},
                 {"days", "d", 86400},
                 {"weeks", "wks", 604800}};
    int64_t total = 0, amount;
    do {
        if (!take_decimal(&text, &amount))
            return false;
        Str unit = str_take_while(&text, is_letter);
        size_t i = 0;
        while (i < COUNT_OF(units) &&
               !str_equal_nocase(unit, str_slice(str_of(units[i].name), 0, unit.len)) &&
               !str_equal_nocase(unit, str_slice(str_of(units[i].short_name), 0, unit.len)))
            i++;
        if (!unit.len || i == COUNT_OF(units))
            return false;
        total = number_add(total, number_times(amount, units[i].seconds));
    } while (text.len);
    *seconds = number_divide_up(total, THOUSANDTHS);
    return total > 0 && total < INT64_MAX;
}

static Str repair_duration(Arena *arena, Str text)
{
    int64_t seconds;
    if (parse_with_units(text, &seconds))
        return duration_print(arena, number_divide_up(seconds, 60));
    /* D:HH:MM:SS, as other schedulers have it. */
    Str days, clock, hours, rest;
    if (str_cut(text, ':', &days, &clock) && str_cut(clock, ':', &hours, &rest) &&
        str_has(rest, ':'))
        return str_format(arena, "%.*s-%.*s", STR_ARG(days), STR_ARG(clock));
    return (Str){0};
}

/* "2.5G", "4GiB", "4_000M". */
static Str repair_size(Arena *arena, Str text)
{
    static const char *const tails[] = {"", "b", "ib", "i", "o", "ig", "igs", "bytes", NULL};
    int64_t amount;
    text = str_lower(arena, replace_all(arena, text, "_", ""));
    if (!take_decimal(&text, &amount) || !str_is_any(str_from(text, 1), tails))
        return (Str){0};
    /* A bare 2.5 is hardly meant as megabytes. */
    Str units = STR("kmgtp");
    size_t power = text.len ? str_index(units, text.ptr[0]) : 1;
    if (power == units.len || (!text.len && amount < INT64_C(100) * THOUSANDTHS))
        return (Str){0};
    int64_t scaled = number_times(amount, INT64_C(1) << 10 * power);
    if (scaled == INT64_MAX)
        return (Str){0};
    return memory_print(arena, number_divide_up(scaled, INT64_C(1024) * THOUSANDTHS));
}

static Str repair_count(Arena *arena, Str text)
{
    int64_t amount;
    if (!take_decimal(&text, &amount) || text.len || amount % THOUSANDTHS)
        return (Str){0};
    return str_of_number(arena, amount / THOUSANDTHS);
}

static void add_resource_count(Buf *result, Str count)
{
    Str repaired = {0};
    if (str_has(count, '.') && is_digit(count.ptr[0]))
        repaired = (is_letter(count.ptr[count.len - 1]) ? repair_size : repair_count)(result->arena,
                                                                                      count);
    buf_add(result, repaired.len ? repaired : count);
}

static void add_resource(Buf *result, Str item, bool named)
{
    Str name, first, second;
    int64_t number;
    if (!str_take(&item, "gres/"))
        str_take(&item, "gres:");
    if (!named) {
        str_take(&item, "gpu:");
    } else if (str_to_number(item, &number)) {
        buf_puts(result, "gpu:");
    } else if (str_cut(item, ':', &name, &item)) {
        buf_format(result, "%.*s:", STR_ARG(name));
    } else {
        item = name;
    }
    if (str_cut(item, ':', &first, &second)) {
        bool swapped = str_to_number(first, &number);
        Str type = swapped ? second : first;
        buf_format(result, "%.*s%s", STR_ARG(type), type.len ? ":" : "");
        item = swapped ? first : second;
    }
    add_resource_count(result, item);
}

static Str repair_resources(Arena *arena, Str text, bool named)
{
    Buf result = buf_new(arena);
    text = replace_all(arena, replace_all(arena, text, ";", ","), "=", ":");
    for (Str item; str_next_field(&text, ',', &item);) {
        buf_puts(&result, result.len ? "," : "");
        add_resource(&result, item, named);
    }
    return buf_str(&result);
}

/* "1..5", "{1..5}", "1:5". */
static Str repair_array(Arena *arena, Str text)
{
    if (str_starts(text, "{") && str_ends(text, "}"))
        text = str_slice(text, 1, text.len - 1);
    text = replace_all(arena, text, "..", "-");
    return str_has(text, '-') ? text : replace_all(arena, text, ":", "-");
}

static Str repair_moment(Arena *arena, Str text)
{
    int64_t number;
    Str rest = text = str_lower(arena, text);
    if (str_take(&rest, "now+") || str_take(&rest, "+") ||
        str_has(STR("hd"), rest.ptr[rest.len - 1])) {
        if (!parse_with_units(rest, &number))
            return (Str){0};
        bool hours = number % 3600 == 0;
        number = number_divide_up(number, hours ? 3600 : 60);
        return str_format(arena, "now+%" PRId64 "%s%s", number, hours ? "hour" : "minute",
                          plural(number));
    }
    if (str_take_number(&rest, &number) && (str_is(rest, "am") || str_is(rest, "pm")))
        return str_format(arena, "%" PRId64 ":00%.*s", number, STR_ARG(rest));
    return text;
}

static Str repair_signal(Arena *arena, Str text)
{
    Str signal, lead;
    int64_t seconds;
    if (!str_cut(text, '@', &signal, &lead) ||
        !(parse_with_units(lead, &seconds) ||
          (str_has(lead, ':') && duration_parse_seconds(lead, &seconds))))
        return (Str){0};
    return str_format(arena, "%.*s@%" PRId64, STR_ARG(signal), seconds);
}

static Str nearest_keyword(Arena *arena, OptionId id, Str word)
{
    static const struct {
        OptionId id;
        const char *word, *meant;
    } synonyms[] = {
        {OPT_MAIL_TYPE, "start", "BEGIN"},        {OPT_MAIL_TYPE, "finish", "END"},
        {OPT_MAIL_TYPE, "done", "END"},           {OPT_MAIL_TYPE, "complete", "END"},
        {OPT_MAIL_TYPE, "error", "FAIL"},         {OPT_MAIL_TYPE, "abort", "FAIL"},
        {OPT_MAIL_TYPE, "failed", "FAIL"},        {OPT_MAIL_TYPE, "failure", "FAIL"},
        {OPT_MAIL_TYPE, "timeout", "TIME_LIMIT"}, {OPT_MAIL_TYPE, "time_out", "TIME_LIMIT"},
        {OPT_OPEN_MODE, "overwrite", "truncate"}, {OPT_KILL_ON_INVALID_DEP, "true", "yes"},
        {OPT_KILL_ON_INVALID_DEP, "false", "no"}, {OPT_KILL_ON_INVALID_DEP, "1", "yes"},
        {OPT_KILL_ON_INVALID_DEP, "0", "no"},
    };
    for (size_t i = 0; i < COUNT_OF(synonyms); i++)
        if (synonyms[i].id == id && str_is_nocase(word, synonyms[i].word))
            return str_of(synonyms[i].meant);
    Suggestion nearest = suggestion_for(word);
    StrList keywords = keywords_of(arena, id);
    VEC_EACH (keyword, keywords)
        suggestion_consider(&nearest, *keyword);
    bool is_typo = nearest.best.len && !nearest.tied && nearest.distance * 5 <= word.len + 3;
    return is_typo ? nearest.best : word;
}

/* Respells each word between the punctuation. */
static Str repair_keywords(Arena *arena, OptionId id, Str text, Release *release)
{
    Buf result = buf_new(arena);
    while (text.len) {
        Str word = str_take_until(&text, ",:=?;|"), mark = str_slice(text, 0, 1);
        bool right = id != OPT_PROPAGATE && keyword_is_known(id, word, release);
        buf_add(&result, right ? word : nearest_keyword(arena, id, word));
        if (str_is(mark, ";") || str_is(mark, "|") || (id == OPT_MAIL_TYPE && mark.len))
            mark = STR(",");
        buf_add(&result, str_is(mark, "=") && id != OPT_DISTRIBUTION ? STR(":") : mark);
        text = str_from(text, 1);
    }
    return buf_str(&result);
}

static Str repair_by_kind(Arena *arena, OptionId id, Str text, Release *release)
{
    switch (value_kind(id)) {
    case VALUE_COUNT:
    case VALUE_NODE_COUNT:
        return repair_count(arena, text);
    case VALUE_SIZE:
        return repair_size(arena, text);
    case VALUE_DURATION:
        return repair_duration(arena, text);
    case VALUE_MOMENT:
        return repair_moment(arena, text);
    case VALUE_GRES:
    case VALUE_GPUS:
        return repair_resources(arena, text, id == OPT_GRES);
    case VALUE_TRES:
        return replace_all(arena, replace_all(arena, text, "gres/", "gres:"), "=", ":");
    case VALUE_ARRAY:
        return repair_array(arena, text);
    case VALUE_CONSTRAINT:
        return replace_all(arena, replace_all(arena, text, "&&", "&"), "||", "|");
    case VALUE_SIGNAL:
        return repair_signal(arena, text);
    case VALUE_DEPENDENCY:
    case VALUE_SPECIAL:
        return repair_keywords(arena, id, text, release);
    default:
        return (Str){0};
    }
}

/* Drops spaces, but not one that parts two numbers, and punctuation at the end. */
static Str tidy(Arena *arena, Str text)
{
    Buf result = buf_new(arena);
    for (Str word; str_next_word(&text, &word);) {
        if (result.len && is_digit(result.bytes[result.len - 1]) && is_digit(word.ptr[0]))
            return (Str){0};
        buf_add(&result, word);
    }
    while (result.len && str_has(STR(",;."), result.bytes[result.len - 1]))
        result.len--;
    return buf_str(&result);
}

Str value_repair(Arena *arena, OptionId id, Str text, Release *release)
{
    ParsedValue value;
    text = tidy(arena, text);
    if (!text.len)
        return text;
    if (id != OPT_MAIL_TYPE && value_parse(arena, id, text, release, &value))
        return text;
    text = repair_by_kind(arena, id, text, release);
    return text.len && value_parse(arena, id, text, release, &value) ? text : (Str){0};
}
