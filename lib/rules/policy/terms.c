#include "rules/policy/terms.h"

const Policy *lint_policy(const Lint *lint)
{
    const Policy *policy = lint->context->site->policy;
    if (policy && !lint->cluster)
        VEC_EACH (request, lint->job->requests)
            if (request_has(request, OPT_CLUSTERS))
                return NULL;
    return policy;
}

Str request_partitions(const Lint *lint, const Request *request)
{
    if (request_has(request, OPT_PARTITION) || !lint->cluster)
        return request_text(request, OPT_PARTITION);
    /* A submit filter may be what picks the partition. */
    const Partition *usual = lint->cluster->default_partition;
    return usual && !lint->cluster->has_submit_filter ? usual->name : (Str){0};
}

Str terms_subject(const Lint *lint, const PolicyTerms *terms, const Request *request)
{
    if (terms->partitions.count == 0)
        return STR("this site");
    return str_format(lint->arena, "partition %.*s", STR_ARG(request_partitions(lint, request)));
}

void terms_apply(Finding *finding, const PolicyTerms *terms, Str advice)
{
    finding->severity = terms->severity;
    if (terms->message.len)
        finding_help(finding, "%.*s. The site says: %.*s", STR_ARG(advice),
                     STR_ARG(terms->message));
    else
        finding_help(finding, "%.*s", STR_ARG(advice));
}
