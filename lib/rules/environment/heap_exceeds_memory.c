#include "base/number.h"
#include "lint/body.h"
#include "slurm/memory.h"

/* On one node, in MiB; 0 when the header does not settle it. */
static int64_t job_memory(const Request *request)
{
    if (request_has(request, OPT_EXCLUSIVE))
        return 0;
    if (request_has(request, OPT_MEM))
        return request_number(request, OPT_MEM, 0);
    int64_t tasks =
        request_number(request, OPT_NTASKS_PER_NODE, request_number(request, OPT_NTASKS, 0));
    if (!tasks && !request_has(request, OPT_CPUS_PER_TASK))
        return 0;
    return number_times(
        number_times(number_max(tasks, 1), request_number(request, OPT_CPUS_PER_TASK, 1)),
        request_number(request, OPT_MEM_PER_CPU, 0));
}

/* The size after -Xmx, which may be one of several options in a word; 0 without one. */
static int64_t heap_in(Str word)
{
    Str rest = str_from(word, str_find(word, "-Xmx")), size;
    int64_t mebibytes;
    return str_take(&rest, "-Xmx") && str_next_word(&rest, &size) &&
                   is_letter(size.ptr[size.len - 1]) && memory_parse(size, &mebibytes)
               ? mebibytes
               : 0;
}

static void check(Lint *lint)
{
    int64_t memory = job_memory(lint->job->requests.items);
    if (!memory || !str_contains(lint->text, "-Xmx") || !lint_body(lint))
        return;
    VEC_EACH (each, lint->body->commands) {
        const Command *command = *each;
        for (size_t i = 1; i < command->word_count && command_is_work(command); i++) {
            int64_t heap = heap_in(command->words[i].text);
            /* -Xmx64g beside --mem=64000 is one size, written in two ways. */
            if (heap - heap / 10 <= memory)
                continue;
            Finding *finding = lint_report(
                lint, command->words[i].span,
                "Java may grow its heap to %s in a job that has %s, and is killed if it passes that",
                memory_print(lint->arena, heap).ptr, memory_print(lint->arena, memory).ptr);
            finding_help(finding,
                         "set -Xmx to about four fifths of the job's memory, or ask for more");
            return;
        }
    }
}

const Rule heap_exceeds_memory_rule = {
    .name = "heap-exceeds-memory",
    .summary = "Java's -Xmx is larger than the job's memory",
    .explanation =
        "Java lets garbage pile up while its heap is below -Xmx. When that is more than the job has, Slurm kills it as out of memory, even though the live data would fit.",
    .severity = SBGEN_WARNING,
    .example = {.bad = "#SBATCH --mem=8G\njava -Xmx32g -jar sort.jar\n",
                .good = "#SBATCH --mem=8G\njava -Xmx6g -jar sort.jar\n"},
    .check = check,
};
