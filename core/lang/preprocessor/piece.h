/* Preprocessing tokens: reading them, listing them, and writing them out. */
#ifndef CORE_LANG_PREPROCESSOR_PIECE_H
#define CORE_LANG_PREPROCESSOR_PIECE_H

#include "lang/preprocessor/state.h"

/* `line` has no comments, ends in a zero byte, and lasts as long as the state. */
piece *pieces_read(preprocessor *self, const char *line, place at);

/* A piece that is spelt as the scratch text is, in the place of `model`. */
piece *piece_from_scratch(preprocessor *self, piece_kind kind, const piece *model);

/* Null is allowed. */
bool piece_is(const piece *it, const char *spelling);

/* Appends a copy, and gives it. */
piece *chain_add(preprocessor *self, chain *to, const piece *it);

/* Appends the spellings to the scratch text, if `quoted` as the operator # has them. */
void pieces_spell(preprocessor *self, const piece *first, bool quoted);

void piece_write(preprocessor *self, const piece *it);

/* Writes the scratch text as a #pragma. */
void piece_write_pragma(preprocessor *self, place at);

#endif
