#include "script/body/value.h"

const Piece *value_piece_from(const Value *value, unsigned sources)
{
    for (size_t i = 0; i < value->piece_count; i++)
        if (value->pieces[i].sources & sources)
            return &value->pieces[i];
    return NULL;
}

Value value_from(Arena *arena, const Value *value, size_t start)
{
    Value rest = *value;
    rest.text = str_from(value->text, start);
    size_t dropped = value->text.len - rest.text.len;
    if (value->literal)
        rest.span.start += dropped;
    if (!value->piece_count)
        return rest;
    Piece *pieces = ARENA_ARRAY(arena, Piece, value->piece_count);
    rest.pieces = pieces;
    rest.piece_count = rest.sources = 0;
    for (size_t i = 0; i < value->piece_count; i++) {
        Piece piece = value->pieces[i];
        if (dropped >= piece.text.len) {
            dropped -= piece.text.len;
            continue;
        }
        if (!piece.use && piece.span.end - piece.span.start == piece.text.len)
            piece.span.start += dropped;
        piece.text = str_from(piece.text, dropped);
        dropped = 0;
        pieces[rest.piece_count++] = piece;
        rest.sources |= piece.sources;
    }
    if (str_has(value->text, HOLE))
        rest.known = !str_has(rest.text, HOLE);
    return rest;
}
