#include "slurm/values/mail.h"

#include "slurm/options/keyword.h"

MailEvents mail_events(Str list)
{
    MailEvents events = 0;
    for (Str word; str_next_field(&list, ',', &word);) {
        if (str_is_nocase(word, "NONE"))
            return 0;
        int place = keyword_place(OPT_MAIL_TYPE, word);
        if (str_is_nocase(word, "ALL"))
            events |= mail_events(STR("BEGIN,END,FAIL,REQUEUE,STAGE_OUT,INVALID_DEPEND"));
        else if (place >= 0)
            events |= 1U << place;
    }
    return events;
}

MailEvents mail_events_covered(MailEvents sent)
{
    return sent & mail_events(STR("END,FAIL")) ? sent | mail_events(STR("FAIL,TIME_LIMIT")) : sent;
}

bool mail_misses_failure(MailEvents wanted, MailEvents sent)
{
    return mail_events_covered(wanted) & ~mail_events_covered(sent) &
           mail_events(STR("FAIL,TIME_LIMIT"));
}

Str mail_unknown_event(Str list)
{
    for (Str word; str_next_field(&list, ',', &word);)
        if (word.len && keyword_place(OPT_MAIL_TYPE, word) < 0)
            return word;
    return (Str){0};
}
