#include "rules/launchers/name_filter.h"
#include "support/unit.h"

static void it_holds_whatever_flag_find_would_match(void **state)
{
    (void)state;
    static const char *const cases[][2] = {
        {"--world-size", "--rank --world_size"},
        {"--gpu-id", "--gpu_id"},
        {"-g", "-g --ngpus"},
        {"device", "*device"},
        {"model.trainer.devices", "-x *trainer.devices"},
        {"MKL_NUM_THREADS", "*_NUM_THREADS"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        NameFilter filter = {0};
        assert_false(name_filter_may_hold(&filter, cases[i][1]));
        name_filter_add(&filter, str_of(cases[i][0]));
        assert_true(name_filter_may_hold(&filter, cases[i][1]));
        assert_false(name_filter_may_hold(&filter, "--batch_size"));
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(it_holds_whatever_flag_find_would_match)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
