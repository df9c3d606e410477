#include "slurm/gpu_card.h"

enum {
    LARGEST_CARD_GIB = 1024,
    LONGEST_NAME = 96,
};

typedef struct {
    Str words[2]; /* each is a whole word of the name, or adjacent words run together */
    const char *model;
    int16_t least, most; /* GiB for each device that Slurm counts */
} Card;

/* The first row that matches counts, so a variant stands above its plain model. */
static const Card cards[] = {
    {{STR_INIT("k20")}, "k20", 5, 5},
    {{STR_INIT("k20m")}, "k20", 5, 5},
    {{STR_INIT("k40")}, "k40", 12, 12},
    {{STR_INIT("k40m")}, "k40", 12, 12},
    {{STR_INIT("k80")}, "k80", 12, 24},
    {{STR_INIT("m40")}, "m40", 12, 24},
    {{STR_INIT("m60")}, "m60", 8, 8},
    {{STR_INIT("p4")}, "p4", 8, 8},
    {{STR_INIT("p40")}, "p40", 24, 24},
    {{STR_INIT("p100l")}, "p100", 16, 16},
    {{STR_INIT("p100")}, "p100", 12, 16},
    {{STR_INIT("v100l")}, "v100", 32, 32},
    {{STR_INIT("v100s")}, "v100", 32, 32},
    {{STR_INIT("v100")}, "v100", 16, 32},
    {{STR_INIT("gv100gl")}, "v100", 16, 32},
    {{STR_INIT("t4")}, "t4", 16, 16},
    {{STR_INIT("a2")}, "a2", 16, 16},
    {{STR_INIT("a10")}, "a10", 24, 24},
    {{STR_INIT("a10g")}, "a10", 24, 24},
    {{STR_INIT("a16")}, "a16", 16, 16},
    {{STR_INIT("a30")}, "a30", 24, 24},
    {{STR_INIT("a40")}, "a40", 48, 48},
    {{STR_INIT("a100l")}, "a100", 80, 80},
    {{STR_INIT("a100")}, "a100", 40, 80},
    {{STR_INIT("a800")}, "a800", 40, 80},
    {{STR_INIT("l4")}, "l4", 24, 24},
    {{STR_INIT("l40")}, "l40", 48, 48},
    {{STR_INIT("l40s")}, "l40s", 48, 48},
    {{STR_INIT("l20")}, "l20", 48, 48},
    {{STR_INIT("h800")}, "h800", 80, 94},
    {{STR_INIT("h20")}, "h20", 96, 96},
    {{STR_INIT("h100nvl")}, "h100", 94, 94},
    {{STR_INIT("h100")}, "h100", 80, 96},
    {{STR_INIT("gh200")}, "gh200", 96, 144},
    {{STR_INIT("h200")}, "h200", 141, 141},
    {{STR_INIT("b200")}, "b200", 180, 180},
    {{STR_INIT("gb200")}, "gb200", 186, 186},
    {{STR_INIT("b300")}, "b300", 269, 288},
    {{STR_INIT("titanrtx")}, "titanrtx", 24, 24},
    {{STR_INIT("titanx")}, "titanx", 12, 12},
    {{STR_INIT("titanxp")}, "titanxp", 12, 12},
    {{STR_INIT("titanv")}, "titanv", 12, 12},
    {{STR_INIT("titan")}, "titan", 12, 24},
    {{STR_INIT("1080ti")}, "1080ti", 11, 11},
    {{STR_INIT("gtx1080")}, "1080", 8, 8},
    {{STR_INIT("2080ti")}, "2080ti", 11, 11},
    {{STR_INIT("rtx2080")}, "2080", 8, 8},
    {{STR_INIT("rtx3080")}, "3080", 10, 12},
    {{STR_INIT("3090")}, "3090", 24, 24},
    {{STR_INIT("4090")}, "4090", 24, 24},
    {{STR_INIT("5090")}, "5090", 32, 32},
    {{STR_INIT("a4000")}, "a4000", 16, 16},
    {{STR_INIT("a4500")}, "a4500", 20, 20},
    {{STR_INIT("a5000")}, "a5000", 24, 24},
    {{STR_INIT("a5500")}, "a5500", 24, 24},
    {{STR_INIT("a6000")}, "a6000", 48, 48},
    {{STR_INIT("pro4500")}, "pro4500", 32, 32},
    {{STR_INIT("pro5000")}, "pro5000", 48, 72},
    {{STR_INIT("pro6000")}, "pro6000", 96, 96},
    {{STR_INIT("4000"), STR_INIT("ada")}, "4000ada", 20, 20},
    {{STR_INIT("5000"), STR_INIT("ada")}, "5000ada", 32, 32},
    {{STR_INIT("6000"), STR_INIT("ada")}, "6000ada", 48, 48},
    {{STR_INIT("quadro"), STR_INIT("rtx4000")}, "rtx4000", 8, 8},
    {{STR_INIT("quadro"), STR_INIT("rtx5000")}, "rtx5000", 16, 16},
    {{STR_INIT("quadro"), STR_INIT("rtx6000")}, "rtx6000", 24, 24},
    {{STR_INIT("rtx4000")}, "rtx4000", 8, 20},
    {{STR_INIT("rtx5000")}, "rtx5000", 16, 32},
    {{STR_INIT("rtx6000")}, "rtx6000", 24, 96},
    {{STR_INIT("rtx8000")}, "rtx8000", 48, 48},
    {{STR_INIT("mi25")}, "mi25", 16, 16},
    {{STR_INIT("mi50")}, "mi50", 16, 32},
    {{STR_INIT("mi60")}, "mi60", 32, 32},
    {{STR_INIT("mi100")}, "mi100", 32, 32},
    {{STR_INIT("mi210")}, "mi210", 64, 64},
    {{STR_INIT("mi250")}, "mi250", 64, 128},
    {{STR_INIT("mi250x")}, "mi250x", 64, 128},
    {{STR_INIT("mi300a")}, "mi300a", 128, 128},
    {{STR_INIT("mi300x")}, "mi300x", 192, 192},
    {{STR_INIT("mi325x")}, "mi325x", 256, 256},
    {{STR_INIT("mi350x")}, "mi350x", 288, 288},
    {{STR_INIT("mi355x")}, "mi355x", 288, 288},
};

/* A name in lower case without its separators, and the places where its words begin and end. */
typedef struct {
    char letters[LONGEST_NAME];
    bool boundary[LONGEST_NAME + 1];
    size_t len;
} Name;

/* Makers' words, which sites also run together with the model: "rtx2080ti", "teslav100". */
static const char *const brands[] = {"nvidia", "tesla", "geforce", "quadro", "rtx", "gtx", NULL};

static Name name_read(Str text)
{
    Name name = {.boundary = {true}};
    size_t word_start = 0;
    for (size_t i = 0; i < text.len && text.len <= LONGEST_NAME; i++) {
        bool separates = !is_letter(text.ptr[i]) && !is_digit(text.ptr[i]);
        if (!separates)
            name.letters[name.len++] = to_lower(text.ptr[i]);
        if (separates ||
            str_is_any((Str){name.letters + word_start, name.len - word_start}, brands)) {
            name.boundary[name.len] = true;
            word_start = name.len;
        }
    }
    name.boundary[name.len] = true;
    return name;
}

static bool name_has_word(const Name *name, Str word)
{
    for (size_t at = 0; at + word.len <= name->len; at++)
        if (name->boundary[at] && name->boundary[at + word.len] &&
            memcmp(name->letters + at, word.ptr, word.len) == 0)
            return true;
    return false;
}

static const Card *card_named(const Name *name)
{
    /* The letters that words start with rule out most rows at once. */
    bool starts_word[UINT8_MAX + 1] = {false};
    for (size_t at = 0; at < name->len; at++)
        starts_word[(uint8_t)name->letters[at]] |= name->boundary[at];
    for (const Card *card = cards; card < cards + COUNT_OF(cards); card++)
        if (starts_word[(uint8_t)card->words[0].ptr[0]] && name_has_word(name, card->words[0]) &&
            (card->words[1].len == 0 || name_has_word(name, card->words[1])))
            return card;
    return NULL;
}

/* The last word that is a size, as in "a100-pcie-40gb" and "h100_80gb_hbm3_1g.10gb"; or 0. */
static int64_t stated_gib(const Name *name, const Card *card)
{
    int64_t stated = 0;
    for (size_t start = 0, end = 1; end <= name->len; end++) {
        if (!name->boundary[end])
            continue;
        Str word = {name->letters + start, end - start};
        int64_t gib = 0;
        start = end;
        if (!str_take_number(&word, &gib) || gib > LARGEST_CARD_GIB)
            continue;
        bool one_of_its_sizes = card && (gib == card->least || gib == card->most);
        if (str_is(word, "gb") || (one_of_its_sizes && (!word.len || str_is(word, "g"))))
            stated = gib;
    }
    return stated;
}

bool gpu_card_is_slice(Str name)
{
    for (size_t i = 1; i + 2 < name.len; i++)
        if (is_digit(name.ptr[i - 1]) && to_lower(name.ptr[i]) == 'g' && name.ptr[i + 1] == '.' &&
            is_digit(name.ptr[i + 2]))
            return true;
    return false;
}

/* Whether the name may be of a part of the card, in a spelling that gives no size: "a100l.2". */
static bool may_be_part(Str text, const Name *name)
{
    return name_has_word(name, STR("mig")) || name_has_word(name, STR("slice")) ||
           (text.len > 2 && text.ptr[text.len - 2] == '.');
}

VramRange gpu_card_vram(Str text)
{
    Name name = name_read(text);
    const Card *card = card_named(&name);
    int64_t gib = stated_gib(&name, card);
    /* The driver's "GH200 480GB" gives the CPU's memory. */
    bool misleads = card && str_is(str_of(card->model), "gh200") && gib != card->least &&
                    gib != card->most && !gpu_card_is_slice(text);
    if (gib && !misleads && (card || gpu_card_is_slice(text)))
        return (VramRange){gib * MIB_PER_GIB, gib * MIB_PER_GIB};
    if (!card || may_be_part(text, &name))
        return (VramRange){0};
    return (VramRange){(int64_t)card->least * MIB_PER_GIB, (int64_t)card->most * MIB_PER_GIB};
}

bool gpu_card_same_model(Str a, Str b)
{
    Name name_a = name_read(a), name_b = name_read(b);
    const Card *card_a = card_named(&name_a), *card_b = card_named(&name_b);
    return card_a && card_b && strcmp(card_a->model, card_b->model) == 0 &&
           gpu_card_is_slice(a) == gpu_card_is_slice(b);
}

int64_t gpu_feature_vram(Str feature)
{
    static const char *const prefixes[] = {"gpumem", "gpuvram", "gpuram", "gmem", "vram", NULL};
    Name name = name_read(feature);
    Str rest = {name.letters, name.len};
    bool says_gpu = false;
    LIST_EACH (prefix, prefixes)
        says_gpu = says_gpu || str_take(&rest, *prefix);
    if (!says_gpu)
        str_take(&rest, "gpu"); /* "gpu32gb" is a size, but "gpu32" may be a node */

    int64_t gib = 0;
    if (str_has(feature, '.') || !str_take_number(&rest, &gib) || gib > LARGEST_CARD_GIB)
        return 0;
    bool is_size = str_is(rest, "gb") || (says_gpu && (!rest.len || str_is(rest, "g")));
    return is_size ? gib * MIB_PER_GIB : 0;
}

bool gres_is_vram(Str text)
{
    static const char *const names[] = {"vrampergpu", "vram", "minvram",   "gpuvram", "gpumem",
                                        "gpuram",     "gmem", "gpumemory", NULL};
    if (text.len < strlen("vram"))
        return false;
    Name name = name_read(text);
    return str_is_any((Str){name.letters, name.len}, names);
}
