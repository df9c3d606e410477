/* The events of --mail-type: "END,FAIL". */
#ifndef SLURM_MAIL_H
#define SLURM_MAIL_H

#include "base/str.h"

/* One bit for each. */
typedef unsigned MailEvents;

/* Those that the list sends mail for: ALL stands for several, and NONE cancels the others. */
MailEvents mail_events(Str list);
/* The first word of the list that is no event, which sbatch drops; or empty. */
Str mail_unknown_event(Str list);

#endif
