/* Wherever a phrase lies, one of the four-byte pieces at its first three offsets starts at a
 * multiple of three. So those pieces are indexed, and only those places are looked at. */
#include "why/phrases.h"

enum {
    PIECE_BYTES = sizeof(uint32_t),
    STRIDE = PHRASE_LEAST_BYTES - PIECE_BYTES + 1,
    HASH_BITS = 16,
    CHAIN_COUNT = 512,
};

typedef struct Piece {
    const struct Piece *next;
    const char *phrase;
    void *owner;
    uint32_t bytes;
    uint16_t length, offset;
} Piece;

struct Phrases {
    Arena *arena;
    uint64_t filter[(1U << HASH_BITS) / 64];
    const Piece *chains[CHAIN_COUNT];
};

static uint32_t piece_at(const char *place)
{
    uint32_t bytes;
    memcpy(&bytes, place, sizeof bytes);
    return bytes;
}

static uint32_t hash_of(uint32_t bytes)
{
    return (bytes * 2654435761U) >> (32 - HASH_BITS);
}

Phrases *phrases_new(Arena *arena)
{
    Phrases *phrases = ARENA_NEW(arena, Phrases);
    phrases->arena = arena;
    return phrases;
}

void phrases_add(Phrases *phrases, Str phrase, void *owner)
{
    Piece *pieces = ARENA_ARRAY(phrases->arena, Piece, STRIDE);
    for (size_t offset = 0; offset < STRIDE; offset++) {
        uint32_t bytes = piece_at(phrase.ptr + offset), hash = hash_of(bytes);
        const Piece **chain = &phrases->chains[hash % CHAIN_COUNT];
        pieces[offset] =
            (Piece){*chain, phrase.ptr, owner, bytes, (uint16_t)phrase.len, (uint16_t)offset};
        *chain = &pieces[offset];
        phrases->filter[hash / 64] |= UINT64_C(1) << (hash % 64);
    }
}

static bool occurs(const Piece *piece, Str text, size_t at)
{
    return piece->offset <= at && at - piece->offset + piece->length <= text.len &&
           memcmp(text.ptr + at - piece->offset, piece->phrase, piece->length) == 0;
}

void phrases_search(const Phrases *phrases, Str text, PhraseFound *found, void *user)
{
    for (size_t at = 0; at + PIECE_BYTES <= text.len; at += STRIDE) {
        uint32_t bytes = piece_at(text.ptr + at), hash = hash_of(bytes);
        if (__builtin_expect(!(phrases->filter[hash / 64] >> (hash % 64) & 1), true))
            continue;
        for (const Piece *piece = phrases->chains[hash % CHAIN_COUNT]; piece; piece = piece->next)
            if (piece->bytes == bytes && occurs(piece, text, at))
                found(piece->owner, at, user);
    }
}
