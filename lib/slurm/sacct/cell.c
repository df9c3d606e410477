#include "slurm/sacct/cell.h"

enum {
    MOST_DIGITS = 15 /* so that no sum or product below overflows */
};

#define LARGEST_SIZE 1e18

/* CELL_MALFORMED without a digit, or with too many. */
static inline int64_t take_digits(const char **at, const char *end)
{
    const char *start = *at, *next = start;
    uint64_t number = 0;
    for (; next < end && is_digit(*next); next++)
        number = 10 * number + (uint64_t)(*next - '0');
    *at = next;
    return next == start || next - start > MOST_DIGITS ? CELL_MALFORMED : (int64_t)number;
}

static inline double take_fraction(const char **at, const char *end)
{
    int64_t digits = 0, scale = 1;
    if (*at == end || **at != '.')
        return 0;
    for (++*at; *at < end && is_digit(**at); ++*at) {
        if (scale < 1000000) {
            digits = 10 * digits + (**at - '0');
            scale *= 10;
        }
    }
    return (double)digits / (double)scale;
}

/* sacct ends a cell with + when its column is too narrow. */
static int64_t not_a_number(Str cell)
{
    static const char *const words[] = {
        "UNLIMITED", "Partition_Limit", "INVALID", "Unknown", "None", "N/A", NULL};
    return str_which_nocase(cell, words) >= 0 || str_ends(cell, "+") ? CELL_UNKNOWN
                                                                     : CELL_MALFORMED;
}

static int64_t unit_of(char letter)
{
    static const Str letters = STR_INIT("kmgtp");
    for (size_t i = 0; i < letters.len; i++)
        if (letters.ptr[i] == to_lower(letter))
            return INT64_C(1024) << 10 * i;
    return 0;
}

int64_t cell_size(Str cell, int64_t unit)
{
    if (!cell.len)
        return CELL_UNKNOWN;
    const char *at = cell.ptr, *end = at + cell.len;
    int64_t whole = take_digits(&at, end);
    if (at == end && unit == 1)
        return whole;
    double fraction = take_fraction(&at, end);
    if (at < end)
        unit = unit_of(*at++);
    double size = ((double)whole + fraction) * (double)unit;
    if (whole < 0 || !unit || at < end || size > LARGEST_SIZE)
        return not_a_number(cell);
    return (int64_t)size;
}

int64_t cell_count(Str cell)
{
    return cell_size(cell, 1);
}

int64_t cell_requested_memory(Str cell, char *per)
{
    *per = (char)(cell.len > 1 && is_digit(*cell.ptr) ? cell.ptr[cell.len - 1] : 0);
    if (*per == 'n' || *per == 'c' || *per == '?')
        cell.len--;
    return cell_size(cell, MEBIBYTE);
}

/* Negative unless both are digits. */
static inline int64_t two_digits(const char *at)
{
    return is_digit(at[0]) && is_digit(at[1]) ? 10 * (at[0] - '0') + (at[1] - '0') : INT32_MIN;
}

/* [D-]HH:MM:SS or MM:SS, and perhaps a fraction. */
int64_t cell_milliseconds(Str cell)
{
    if (!cell.len)
        return CELL_UNKNOWN;
    const char *at = cell.ptr, *end = at + cell.len;
    if (cell.len == 8 && at[2] == ':' && at[5] == ':') {
        int64_t usual = 3600 * two_digits(at) + 60 * two_digits(at + 3) + two_digits(at + 6);
        return usual < 0 ? not_a_number(cell) : 1000 * usual;
    }
    int64_t seconds = take_digits(&at, end), colons = 0;
    for (; at < end && (*at == ':' || (*at == '-' && !colons)); colons += at[-3] == ':') {
        if (seconds < 0 || seconds > INT32_MAX || end - at < 3 || two_digits(at + 1) < 0)
            return not_a_number(cell);
        seconds = seconds * (*at == ':' ? 60 : 24) + two_digits(at + 1);
        at += 3;
    }
    double fraction = take_fraction(&at, end);
    if (at < end || colons < 1 || colons > 2)
        return not_a_number(cell);
    return 1000 * seconds + (int64_t)(1000 * fraction + 0.5);
}

int64_t cell_moment(Str cell)
{
    enum {
        YEAR,
        MONTH,
        DAY,
        HOUR,
        MINUTE,
        SECOND,
        PARTS
    };
    if (cell.len != sizeof "2030-01-20T12:00:00" - 1 || cell.ptr[4] != '-')
        return CELL_UNKNOWN;
    int64_t part[PARTS];
    const char *at = cell.ptr, *end = at + cell.len;
    for (int i = 0; i < PARTS; i++, at += at < end) {
        part[i] = take_digits(&at, end);
        if (part[i] < 0)
            return CELL_UNKNOWN;
    }
    /* In a year that starts in March, the leap day comes last. */
    int64_t year = part[YEAR] + 400 - (part[MONTH] < 3), month = (part[MONTH] + 9) % 12;
    int64_t days =
        365 * year + year / 4 - year / 100 + year / 400 + (153 * month + 2) / 5 + part[DAY];
    return ((days * 24 + part[HOUR]) * 60 + part[MINUTE]) * 60 + part[SECOND];
}

JobState cell_state(Str cell)
{
    static const struct {
        Str name;
        JobState state;
    } states[] = {
        {STR_INIT("COMPLETED"), STATE_COMPLETED},
        {STR_INIT("CANCELLED"), STATE_CANCELLED},
        {STR_INIT("FAILED"), STATE_FAILED},
        {STR_INIT("TIMEOUT"), STATE_TIMEOUT},
        {STR_INIT("RUNNING"), STATE_RUNNING},
        {STR_INIT("OUT_OF_MEMORY"), STATE_OUT_OF_MEMORY},
        {STR_INIT("PENDING"), STATE_PENDING},
        {STR_INIT("NODE_FAIL"), STATE_INTERRUPTED},
        {STR_INIT("PREEMPTED"), STATE_INTERRUPTED},
        {STR_INIT("BOOT_FAIL"), STATE_INTERRUPTED},
        {STR_INIT("DEADLINE"), STATE_INTERRUPTED},
        {STR_INIT("REQUEUED"), STATE_RUNNING},
        {STR_INIT("RESIZING"), STATE_RUNNING},
        {STR_INIT("SUSPENDED"), STATE_RUNNING},
        {STR_INIT("COMPLETING"), STATE_RUNNING},
        {STR_INIT("CONFIGURING"), STATE_RUNNING},
    };
    if (str_is(cell, "COMPLETED"))
        return STATE_COMPLETED;
    cell = str_trim(cell);
    /* As in OUT_OF_ME+ and CANCELLED by 1000. */
    bool is_cut = cell.len > 1 && str_ends(cell, "+");
    Str word = str_slice(cell, 0, is_cut ? cell.len - 1 : cell.len);
    word.len = str_name_length(word);
    for (size_t i = 0; i < COUNT_OF(states); i++) {
        Str name = is_cut ? str_slice(states[i].name, 0, word.len) : states[i].name;
        if (name.len == word.len && str_equal_nocase(name, word))
            return states[i].state;
    }
    return STATE_UNKNOWN;
}

static bool read_tres_item(Str item, bool is_usage, TresCell *tres, int64_t *typed_gpus)
{
    Str type;
    int64_t value = 0;
    if (str_take(&item, "cpu="))
        value = tres->cpu = is_usage ? cell_milliseconds(item) : cell_count(item);
    else if (str_take(&item, "mem="))
        value = tres->memory = cell_size(item, is_usage ? 1 : MEBIBYTE);
    else if (str_take(&item, "node="))
        value = tres->nodes = cell_count(item);
    else if (str_take(&item, "billing="))
        value = tres->billing = cell_count(item);
    else if (str_take(&item, "fs/disk="))
        tres->disk = cell_size(item, 1);
    else if (!str_take(&item, "gres/gpu"))
        return true;
    else if (str_take(&item, "="))
        value = tres->gpus = cell_count(item);
    else if (str_take(&item, "mem="))
        value = tres->gpu_memory = cell_size(item, 1);
    else if (str_take(&item, "util=")) /* with a unit, --units has spoilt it */
        tres->gpu_percent = str_to_number(item, &value) ? value : CELL_UNKNOWN;
    else if (str_take(&item, ":") && str_cut(item, '=', &type, &item) &&
             str_to_number(item, &value))
        *typed_gpus += value % INT32_MAX;
    return value != CELL_MALFORMED;
}

bool cell_tres(Str cell, bool is_usage, TresCell *tres)
{
    *tres = (TresCell){CELL_UNKNOWN, CELL_UNKNOWN, CELL_UNKNOWN, CELL_UNKNOWN,
                       CELL_UNKNOWN, CELL_UNKNOWN, CELL_UNKNOWN, CELL_UNKNOWN};
    int64_t typed_gpus = 0;
    while (cell.len) {
        size_t end = str_index(cell, ',');
        if (!read_tres_item((Str){cell.ptr, end}, is_usage, tres, &typed_gpus))
            return false;
        cell = str_from(cell, end + 1);
    }
    /* gres/gpu counts the typed ones too. */
    if (tres->gpus < 0 && typed_gpus)
        tres->gpus = typed_gpus;
    return true;
}

/* sacct sorts the names, so a list ends where the next name is not a later one. */
static bool is_tres_list(Str cell)
{
    Str last = {0}, name, value;
    for (Str item; cell.len && str_next_field(&cell, ',', &item); last = name) {
        if (!str_cut(item, '=', &name, &value) || str_has(value, '='))
            return str_ends(item, "+");
        if (str_compare(name, last) <= 0 && !str_starts(name, "gres/"))
            return false;
    }
    return true;
}

/* As the rarer states are, such as REVOKED. */
static bool is_in_capitals(Str cell)
{
    for (size_t i = 0; i < cell.len; i++)
        if ((cell.ptr[i] < 'A' || cell.ptr[i] > 'Z') && cell.ptr[i] != '_' && cell.ptr[i] != '+')
            return false;
    return true;
}

bool cell_is_valid(CellKind kind, Str cell)
{
    char per;
    switch (kind) {
    case CELL_ID:
        return is_job_id(cell) || (str_ends(cell, "+") && is_digit(*cell.ptr));
    case CELL_STATE:
        return !cell.len || cell_state(cell) != STATE_UNKNOWN || is_in_capitals(cell);
    case CELL_COUNT:
        return cell_count(cell) != CELL_MALFORMED;
    case CELL_DURATION:
        return cell_milliseconds(cell) != CELL_MALFORMED;
    case CELL_SIZE:
        return cell_requested_memory(cell, &per) != CELL_MALFORMED;
    case CELL_TRES:
        return is_tres_list(cell);
    case CELL_WORD:
        return !str_starts(cell, " ");
    case CELL_PATH:
        return !cell.len || *cell.ptr == '/';
    default:
        return true;
    }
}

bool is_job_id(Str word)
{
    const char *at = word.ptr, *end = at ? at + word.len : at;
    if (take_digits(&at, end) < 0)
        return false;
    if (at < end && (*at == '_' || *at == '+')) {
        if (*at++ == '_' && at < end && *at == '[')
            return true;
        if (take_digits(&at, end) < 0)
            return false;
    }
    Str step = {at, (size_t)(end - at)};
    return !step.len || (str_take(&step, ".") && step.len && !str_has(step, '.') &&
                         (is_digit(*step.ptr) || str_starts(step, "ba") || str_starts(step, "ex") ||
                          str_starts(step, "in")));
}
