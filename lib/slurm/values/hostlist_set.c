/* Hostlists as sets. The cost is by ranges, whatever the number of hosts. */
#include "slurm/values/hostlist.h"

#include "base/number.h"

/* As str_compare. Parts of names are a few letters long, for which a call costs most. */
static int compare_parts(Str a, Str b)
{
    for (size_t i = 0; i < a.len && i < b.len; i++)
        if (a.ptr[i] != b.ptr[i])
            return (unsigned char)a.ptr[i] - (unsigned char)b.ptr[i];
    return compare_sizes(a.len, b.len);
}

/* Ranges of one family differ only in their numbers. */
static int compare_families(const HostRange *a, const HostRange *b)
{
    int order = compare_parts(a->prefix, b->prefix);
    order = order ? order : compare_parts(a->suffix, b->suffix);
    return order ? order : a->digits - b->digits;
}

static int compare_starts(const void *left, const void *right)
{
    const HostRange *a = left, *b = right;
    int order = compare_families(a, b);
    return order ? order : compare_numbers(a->first, b->first);
}

/* Makes `range`, which starts no earlier, part of `last` if they touch. */
static bool absorb(HostRange *last, const HostRange *range)
{
    if (range->first > last->last + 1 || compare_families(last, range) != 0)
        return false;
    last->last = number_max(last->last, range->last);
    return true;
}

static void sort_by_start(Hostlist *hosts)
{
    size_t sorted = 1;
    while (sorted < hosts->count &&
           compare_starts(&hosts->items[sorted - 1], &hosts->items[sorted]) <= 0)
        sorted++;
    if (sorted < hosts->count)
        VEC_SORT(*hosts, compare_starts);
}

void hostlist_sort(Hostlist *hosts)
{
    sort_by_start(hosts);
    size_t kept = 0;
    VEC_EACH (range, *hosts)
        if (kept == 0 || !absorb(&hosts->items[kept - 1], range))
            hosts->items[kept++] = *range;
    hosts->count = kept;
}

Hostlist hostlist_set_of(Arena *arena, Str text)
{
    Hostlist hosts = {0};
    if (hostlist_parse(arena, &hosts, text))
        return (Hostlist){0};
    hostlist_sort(&hosts);
    return hosts;
}

void hostlist_extend(Arena *arena, Hostlist *set, HostRange range)
{
    if (set->count == 0 || !absorb(VEC_LAST(*set), &range))
        VEC_PUSH(arena, *set, range);
}

Hostlist hostlist_merge(Arena *arena, const Hostlists *lists)
{
    Hostlist merged = {0};
    size_t total = 0;
    VEC_EACH (list, *lists)
        total += list->count;
    VEC_RESERVE(arena, merged, total);
    VEC_EACH (list, *lists)
        VEC_EACH (range, *list) {
            VEC_PUSH(arena, merged, *range);
            VEC_LAST(merged)->source = (unsigned)(list - lists->items);
        }
    sort_by_start(&merged);
    return merged;
}

void hostlist_append(Arena *arena, Hostlist *hosts, const Hostlist *more)
{
    VEC_APPEND(arena, *hosts, *more);
}

int64_t hostlist_count(const Hostlist *hosts)
{
    int64_t count = 0;
    VEC_EACH (range, *hosts)
        count = number_add(count, range->last - range->first + 1);
    return count;
}

bool host_ranges_overlap(const HostRange *a, const HostRange *b)
{
    return a->first <= b->last && b->first <= a->last && compare_families(a, b) == 0;
}

static bool ends_before(const HostRange *a, const HostRange *b)
{
    int order = compare_families(a, b);
    return order ? order < 0 : a->last < b->first;
}

Hostlist hostlist_around(const Hostlist *sorted, const HostRange *range)
{
    size_t start, count;
    BISECT(start, sorted->count, ends_before(&sorted->items[start], range));
    BISECT(count, sorted->count - start, !ends_before(range, &sorted->items[start + count]));
    return count ? (Hostlist){sorted->items + start, count, 0} : (Hostlist){0};
}

void hostlist_count_overlaps(Arena *arena, size_t *total, size_t more)
{
    *total += more;
    if (*total > HOSTLIST_MOST_OVERLAPS)
        arena_fail(arena, SBGEN_ERROR_LIMIT,
                   "lists of nodes overlap in more than the limit of %d places",
                   HOSTLIST_MOST_OVERLAPS);
}

bool hostlist_has(const Hostlist *set, Str name)
{
    HostRange host = host_range_of(name);
    return hostlist_around(set, &host).count > 0;
}

static void add_part(Arena *arena, Hostlist *set, HostRange range, int64_t first, int64_t last)
{
    range.first = number_max(range.first, first);
    range.last = number_min(range.last, last);
    if (range.first <= range.last)
        hostlist_extend(arena, set, range);
}

Hostlist hostlist_intersect(Arena *arena, const Hostlist *a, const Hostlist *b)
{
    if (a->count > b->count)
        return hostlist_intersect(arena, b, a);
    Hostlist both = {0};
    VEC_EACH (range, *a) {
        Hostlist others = hostlist_around(b, range);
        VEC_EACH (other, others)
            add_part(arena, &both, *range, other->first, other->last);
    }
    return both;
}

Hostlist hostlist_subtract(Arena *arena, const Hostlist *a, const Hostlist *b)
{
    Hostlist rest = {0};
    VEC_EACH (range, *a) {
        int64_t from = range->first;
        Hostlist others = hostlist_around(b, range);
        VEC_EACH (other, others) {
            add_part(arena, &rest, *range, from, other->first - 1);
            from = other->last + 1;
        }
        add_part(arena, &rest, *range, from, range->last);
    }
    return rest;
}

/* Cuts the hosts at both ends of every range, so that no set holds only part of a piece. Pieces
 * that lie between the sets' ranges are among them. */
static Hostlist cut_into_pieces(Arena *arena, const Hostlist *sets, size_t count)
{
    Hostlist cuts = {0};
    for (size_t i = 0; i < count; i++)
        VEC_EACH (range, sets[i]) {
            VEC_PUSH(arena, cuts, *range);
            VEC_PUSH(arena, cuts, *range);
            VEC_LAST(cuts)->first = range->last + 1;
        }
    sort_by_start(&cuts);
    size_t kept = 0;
    for (size_t i = 0; i + 1 < cuts.count; i++) {
        HostRange piece = cuts.items[i];
        piece.last = cuts.items[i + 1].first - 1;
        if (piece.first <= piece.last && compare_families(&piece, &cuts.items[i + 1]) == 0)
            cuts.items[kept++] = piece;
    }
    cuts.count = kept;
    return cuts;
}

/* The sets that a piece is in so far: `set`, and those of `earlier`. Equal ones are shared. */
typedef struct Membership {
    const struct Membership *earlier;
    struct Membership *extended; /* the latest that has this one as its `earlier` */
    size_t set, length;
    size_t group; /* its index in the result, from 1 */
} Membership;

static Membership *extend(Arena *arena, Membership *earlier, size_t set)
{
    if (!earlier->extended || earlier->extended->set != set)
        earlier->extended =
            ARENA_COPY(arena, Membership, {earlier, NULL, set, earlier->length + 1, 0});
    return earlier->extended;
}

static HostGroup group_of(Arena *arena, const Membership *membership)
{
    size_t length = membership->length;
    HostGroup group = {.members = {ARENA_ARRAY(arena, size_t, length), length, length}};
    for (; membership->length; membership = membership->earlier)
        group.members.items[membership->length - 1] = membership->set;
    return group;
}

HostGroups hostlist_groups(Arena *arena, const Hostlist *sets, size_t count)
{
    Hostlist pieces = cut_into_pieces(arena, sets, count);
    Membership *none = ARENA_NEW(arena, Membership);
    Membership **of_piece = ARENA_ARRAY(arena, Membership *, pieces.count);
    size_t overlap_count = 0;
    for (size_t set = 0; set < count; set++)
        VEC_EACH (range, sets[set]) {
            Hostlist inside = hostlist_around(&pieces, range);
            hostlist_count_overlaps(arena, &overlap_count, inside.count);
            VEC_EACH (piece, inside) {
                Membership **membership = &of_piece[piece - pieces.items];
                *membership = extend(arena, *membership ? *membership : none, set);
            }
        }

    HostGroups groups = {0};
    for (size_t i = 0; i < pieces.count; i++) {
        Membership *membership = of_piece[i];
        if (!membership)
            continue;
        if (!membership->group) {
            VEC_PUSH(arena, groups, group_of(arena, membership));
            membership->group = groups.count;
        }
        hostlist_extend(arena, &groups.items[membership->group - 1].hosts, pieces.items[i]);
    }
    return groups;
}
