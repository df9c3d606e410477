/* All that a user has asked `new` for: what stands behind the public sbgen_request. */
#ifndef RENDER_ORDER_H
#define RENDER_ORDER_H

#include "job/normalise/normalise.h"
#include "lint/lint.h"
#include "render/job_template.h"
#include "sbgen/generate.h"

/* What one source asks for. */
typedef struct {
    ArgumentList options;  /* `option` is NULL for a plugin's */
    ArgumentList repaired; /* as typed, those whose units sbatch would not read */
    int64_t vram_mib;
    Str template;
    JobBody body; /* without its request, cluster and release */
} Wishes;

/* An order, normalised. */
typedef struct {
    Wishes wishes;
    const JobTemplate *template; /* NULL for a script that is carried over */
    Draft draft;
    VEC(sbgen_change) changes;
    StrList notes; /* of the linter, once it has been rendered */
} Plan;

typedef struct sbgen_request {
    Arena *arena;   /* where work on it allocates */
    Arena *lasting; /* owns it, and holds what it was given and what its caller may keep */
    Arena
        *derived; /* holds `asked`, `plan` and the lists of given options, until the next change */
    Arena *spare; /* where the next of those are made; free for other work meanwhile */
    const char *
        *values_read; /* by OptionId, what sbgen_request_get last gave; OPT_NONE's is vram */
    const Context *context;
    Release *release;     /* the newest, when the context does not know */
    Wishes loaded, given; /* from a spec, and from the caller, who wins */
    bool has_loaded;
    const Source *script;   /* the one to carry over, or NULL */
    StrList script_repairs; /* what was mended in it first, each as a note */
    Request asked; /* the options of all three and the personal defaults: see order_request */
    Plan *plan;    /* NULL until it is normalised, and after each later change */
} Order;

/* Checks an option, which is "vram" or sbatch's by its long name, and adds it. `value` is NULL for
 * a flag. Fails with SBGEN_ERROR_USAGE and the linter's explanation. */
void wishes_set(const Order *order, Wishes *wishes, Str name, const Str *value, Origin origin);
/* The same as a file writes it: a flag is on when it is empty, true or yes, and off for false or
 * no. */
void wishes_set_text(const Order *order, Wishes *wishes, Str name, Str value, Origin origin);
/* The same for the words of a command line. */
void wishes_set_words(const Order *order, Wishes *wishes, const WordList *words, Origin origin);

/* Records each repair of a value that the draft has kept. */
void wishes_record_repairs(const Wishes *wishes, Draft *draft);

/* Makes `asked` anew in the order's arena, and drops the plan. */
void order_derive(Order *order);

int64_t order_vram_mib(const Order *order);

/* `given` laid over `loaded`. */
Wishes order_wishes(const Order *order);

/* The options, from the weakest source to the strongest: personal defaults, the template's
 * `defaults` (which may be NULL), the spec or script, the caller. */
Request order_request(const Order *order, const NamedValueList *defaults);

/* A draft of `request` for the order's site, with the order's VRAM, ready for `normalise`. */
Draft order_draft(const Order *order, const Request *request, Layout layout);

Plan *order_plan(const Order *order);

/* The script, linted. Adds the linter's notes to the plan. */
Str order_render(const Order *order, Plan *plan);

#endif
