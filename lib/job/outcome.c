#include "job/outcome.h"

void outcome_narrow(Release *release, const Release *tried, uint64_t digest, OutcomeOn *outcome_on,
                    const void *work)
{
    ReleaseSet same = tried->alike;
    for (ReleaseSet rest = release->assumed ? release->alike & ~same : 0; rest;) {
        Release other = release_newest_of(rest);
        if (outcome_on(work, &other) == digest)
            same |= other.alike & rest;
        rest &= ~other.alike;
    }
    release->alike &= same;
}
