#include "rules/steps/written_list.h"

#include "base/number.h"

static bool is_plain(Str text)
{
    for (size_t i = 0; i < text.len; i++)
        if (!is_name_char(text.ptr[i]) && !str_has(STR("./-"), text.ptr[i]))
            return false;
    return true;
}

static ListExtent word_extent(Str word)
{
    int64_t first, last;
    Str prefix, rest;
    if (!str_cut(word, '{', &prefix, &rest))
        return (ListExtent){is_plain(word), str_to_number(word, &last) ? last : 0};
    if (!str_take_number(&rest, &first) || !str_take(&rest, "..") ||
        !str_take_number(&rest, &last) || !str_take(&rest, "}") || first > last ||
        last >= INT32_MAX || !is_plain(prefix) || !is_plain(rest))
        return (ListExtent){0};
    return (ListExtent){last - first + 1, prefix.len || rest.len ? 0 : last};
}

ListExtent list_extent(Str words)
{
    ListExtent all = {0};
    bool are_numbers = true;
    for (Str word; str_next_word(&words, &word);) {
        ListExtent one = word_extent(word);
        if (!one.count)
            return one;
        all.count += one.count;
        are_numbers &= one.largest > 0;
        all.largest = are_numbers ? number_max(all.largest, one.largest) : 0;
    }
    return all;
}
