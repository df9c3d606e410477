#include "support/unit.h"

#include "job/request.h"
#include "script/directive_word.h"

static const Job *read_job(Arena *arena, const char *header, const char *variable,
                           const char *command_line, int release_number)
{
    Release release = release_of(release_number);
    WordList words = {0};
    for (Str rest = str_of(command_line), word; str_next_word(&rest, &word);)
        VEC_PUSH(arena, words, (Word){.text = word});
    const char *environment[] = {variable, NULL};
    Str text = str_format(arena, "#!/bin/sh\n%s\ntrue\n", header);
    return job_read(arena, header_read(arena, text, &release), &(Host){.environment = environment},
                    &words, &release);
}

/* "mem=1G nodes=2 : mem=1G". */
static Str describe(Arena *arena, const Job *job)
{
    Buf text = buf_new(arena);
    VEC_EACH (request, job->requests) {
        buf_puts(&text, request == job->requests.items ? "" : " :");
        OPTION_EACH (option)
            if (request_has(request, option->id))
                buf_format(&text, " %s=%.*s", option->name.ptr,
                           STR_ARG(request->settings[option->id]->argument->value));
    }
    return str_trim(buf_str(&text));
}

static void sources_take_precedence_as_in_sbatch(Arena *arena)
{
    static const struct {
        const char *header, *variable, *command_line, *request;
    } cases[] = {
        {"#SBATCH -t1", "SBATCH_TIMELIMIT=2", NULL, "time=2"},
        {"#SBATCH -t1", "SBATCH_TIMELIMIT=2", "--time 3", "time=3"},
        {"#SBATCH --mem-per-cpu=1G", "SBATCH_MEM_PER_NODE=2G", NULL, "mem-per-cpu=1G"},
        {"#SBATCH --mem-per-cpu=1G", NULL, "--mem=2G", "mem=2G mem-per-cpu=1G"},
        {"#SBATCH -O", "SBATCH_OVERCOMMIT=no", NULL, ""},
        {"#SBATCH --requeue", NULL, "--no-requeue", "no-requeue="},
        {"#SBATCH -HN2 --out o --tasks 3 # -c4", NULL, NULL,
         "hold= nodes=2 ntasks-per-node=3 output=o"},
        {"#SBATCH -J\n\n# note\n#SBATCH name", NULL, NULL, "job-name=name"},
        {"#SBATCH -N1\n:\n#SBATCH -N2", NULL, NULL, "nodes=1"},
        {"#SBATCH -N1 -t5 --mem=1G\n#SBATCH hetjob\n#SBATCH -c2", NULL, NULL,
         "mem=1G nodes=1 time=5 : cpus-per-task=2 mem=1G time=5"},
        {"#SBATCH -N1\n#SBATCH hetjob", NULL, "-c2", "cpus-per-task=2 nodes=1 : cpus-per-task=2"},
        {"#SBATCH -J a", NULL, "-N1 : -N2", "job-name=a nodes=1 : job-name=a nodes=2"},
        {"#SBATCH -J a\n#PBS -N b -l nodes=2:ppn=4,mem=1gb", NULL, NULL,
         "job-name=b mem=1g nodes=2 ntasks=8"},
        {"#PBS -N b", "SBATCH_IGNORE_PBS=1", NULL, "ignore-pbs=1"},
        {"#PBS -N b\n#BSUB -n 2,4 -M 2048", NULL, NULL, "mem-per-cpu=2048K ntasks=4"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_str(arena,
                   describe(arena, read_job(arena, cases[i].header, cases[i].variable,
                                            cases[i].command_line, RELEASE_NEWEST)),
                   cases[i].request);
}

static void written_values_are_read_back(Arena *arena)
{
    static const char alphabet[] = "a \t#\"'\\:=-$";
    uint64_t seed = 7;
    for (int round = 0; round < 2000; round++) {
        Buf value = buf_new(arena), line = buf_new(arena);
        for (uint64_t count = random_below(&seed, 6); count > 0; count--)
            buf_char(&value, alphabet[random_below(&seed, sizeof alphabet - 1)]);
        buf_puts(&line, "#SBATCH ");
        assert_true(directive_write(&line, OPT_COMMENT, buf_str(&value)));
        const Job *job = read_job(arena, buf_str(&line).ptr, NULL, NULL,
                                  round % 2 ? RELEASE_OLDEST : RELEASE_NEWEST);
        assert_int_equal(job->given.count, 1);
        assert_str(arena, request_text(job->requests.items, OPT_COMMENT), buf_str(&value).ptr);
    }
    Buf line = buf_new(arena);
    assert_false(directive_write(&line, OPT_COMMENT, STR("a\n#SBATCH -N9")));
    assert_int_equal(line.len, 0);
}

static void the_table_can_be_searched(Arena *arena)
{
    (void)arena;
    OPTION_EACH (option) {
        assert_ptr_equal(option_named(option->name), option);
        assert_ptr_equal(option->letter ? option_lettered(option->letter) : option, option);
        assert_true(option->arity != TAKES_VALUE || option->placeholder);
    }
    assert_null(option_named(STR("zzz")));
    assert_null(option_named(STR("")));
}

static void read_many(Arena *arena, void *line)
{
    Buf header = buf_new(arena);
    for (int i = 0; i <= HEADER_MOST_WORDS; i++)
        buf_puts(&header, line);
    read_job(arena, buf_str(&header).ptr, NULL, NULL, RELEASE_NEWEST);
}

static void endless_headers_are_refused(Arena *arena)
{
    assert_int_equal(arena_run(arena, read_many, (char[]){"#SBATCH -H\n"}, NULL),
                     SBGEN_ERROR_LIMIT);
    assert_int_equal(arena_run(arena, read_many, (char[]){"#SBATCH hetjob\n"}, NULL),
                     SBGEN_ERROR_LIMIT);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        ARENA_TEST(sources_take_precedence_as_in_sbatch),
        ARENA_TEST(written_values_are_read_back),
        ARENA_TEST(the_table_can_be_searched),
        ARENA_TEST(endless_headers_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
