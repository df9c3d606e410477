/* The events of --mail-type: "END,FAIL". */
#ifndef SLURM_VALUES_MAIL_H
#define SLURM_VALUES_MAIL_H

#include "base/text/str.h"

/* One bit for each. */
typedef unsigned MailEvents;

/* Those that the list sends mail for: ALL stands for several, and NONE cancels the others. */
MailEvents mail_events(Str list);
/* Those that some mail then tells of: END is sent for a failed job too, and a job out of time has
 * failed. */
MailEvents mail_events_covered(MailEvents sent);
/* Whether no mail tells of a failure, though the user wanted one. */
bool mail_misses_failure(MailEvents wanted, MailEvents sent);
/* The first word of the list that is no event, which sbatch drops; or empty. */
Str mail_unknown_event(Str list);

#endif
