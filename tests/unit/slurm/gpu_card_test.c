#include "support/unit.h"

#include "slurm/gpu_card.h"

static void names_give_sizes_or_ranges(Arena *arena)
{
    static const struct {
        const char *name, *gib;
    } cases[] = {
        {"a100", "40-80"},
        {"a100l", "80-80"},
        {"A100-SXM-64GB", "64-64"},
        {"nvidia_a100_80gb_pcie", "80-80"},
        {"a100_80", "80-80"},
        {"v100-32g", "32-32"},
        {"a10", "24-24"},
        {"a1000", "0-0"},
        {"a40", "48-48"},
        {"nvidia_rtx_a4000", "16-16"},
        {"rtxa6000", "48-48"},
        {"l4", "24-24"},
        {"L40S", "48-48"},
        {"h20", "96-96"},
        {"nvidia_h200_nvl", "141-141"},
        {"nvidia_h100_nvl", "94-94"},
        {"h100", "80-96"},
        {"nvidia_gh200_480gb", "96-144"},
        {"rtx2080", "8-8"},
        {"rtx2080ti", "11-11"},
        {"nvidia_geforce_rtx_2080_ti", "11-11"},
        {"RTX6000", "24-96"},
        {"quadro_rtx_6000", "24-24"},
        {"nvidia_rtx_6000_ada_generation", "48-48"},
        {"nvidia_rtx_pro_6000_blackwell", "96-96"},
        {"nvidia_titan_rtx", "24-24"},
        {"titan", "12-24"},
        {"2g.10gb", "10-10"},
        {"nvidia_h100_80gb_hbm3_1g.10gb", "10-10"},
        {"a100_1g.5gb+me", "5-5"},
        {"a100l.2", "0-0"},
        {"a100_mig", "0-0"},
        {"ampere", "0-0"},
        {"tesla", "0-0"},
        {"", "0-0"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        VramRange vram = gpu_card_vram(str_of(cases[i].name));
        assert_str(arena,
                   str_format(arena, "%s %d-%d", cases[i].name, (int)(vram.least / 1024),
                              (int)(vram.most / 1024)),
                   str_format(arena, "%s %s", cases[i].name, cases[i].gib).ptr);
    }
}

static void features_state_sizes(Arena *arena)
{
    Buf seen = buf_new(arena);
    Str names = STR("80gb GPU_MEM:32GB vram48 gmem11 gpu32gb gpu32 100g V8 1g.10gb mem256gb 7");
    for (Str name; str_next_word(&names, &name);)
        buf_format(&seen, "%d ", (int)(gpu_feature_vram(name) / 1024));
    assert_str(arena, buf_str(&seen), "80 32 48 11 32 0 0 0 0 0 0 ");
}

static void sites_name_things_differently(Arena *arena)
{
    (void)arena;
    assert_true(gpu_card_same_model(STR("a100l"), STR("nvidia_a100_80gb_pcie")));
    assert_false(gpu_card_same_model(STR("a100"), STR("a100_3g.20gb")));
    assert_false(gpu_card_same_model(STR("a10"), STR("a100")));
    assert_true(gres_is_vram(STR("VramPerGpu")) && gres_is_vram(STR("min-vram")));
    assert_false(gres_is_vram(STR("gpu")) || gres_is_vram(STR("min-cuda-cc")));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        ARENA_TEST(names_give_sizes_or_ranges),
        ARENA_TEST(features_state_sizes),
        ARENA_TEST(sites_name_things_differently),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
