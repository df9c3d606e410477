#include "why/log/errors.h"

#include "why/log/line.h"

void error_list_note_failure(ErrorList *list, size_t survived_until)
{
    if (list->count && list->last_line < survived_until) {
        list->count = 1;
        list->items[0].match->is_doubtful = true;
    }
}

void error_list_add(ErrorList *list, KeptError *error)
{
    size_t line = error->match->first_line;
    if (error->match->entry->weak && line > list->last_line + NEARBY_LINES)
        list->count = 0;
    error_list_note_failure(list, error->survived_until);
    list->last_line = line;
    uint64_t hash = hash_without_digits(error->match->error);
    for (size_t i = 0; i < list->count; i++) {
        Match *earlier = list->items[i].match;
        if (hash_without_digits(earlier->error) == hash) {
            earlier->count++;
            earlier->is_doubtful = error->match->is_doubtful;
            return;
        }
    }
    list->count += list->count < MOST_ERRORS_KEPT;
    KeptError replaced = list->items[list->count - 1];
    list->items[list->count - 1] = *error;
    *error = replaced;
}
