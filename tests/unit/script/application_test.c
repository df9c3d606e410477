#include "script/body/application.h"
#include "support/unit.h"

static void the_table_is_sorted(void **state)
{
    (void)state;
    for (size_t i = 1; i < application_count; i++)
        assert_true(strcmp(applications[i - 1].name, applications[i].name) < 0);
}

static void a_program_that_is_serial_by_default_has_an_option_for_threads(void **state)
{
    (void)state;
    for (size_t i = 0; i < application_count; i++)
        assert_true(!applications[i].serial_by_default || applications[i].thread_flags);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_table_is_sorted),
        cmocka_unit_test(a_program_that_is_serial_by_default_has_an_option_for_threads),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
