/* Shadow memory: what is known of each page of the address space, and which of its bytes nothing
 * has written. It goes by address, so all the buffers and slices that share bytes share their
 * shadow, and memory that it has not heard of counts as written. The caller holds the lock, and
 * functions that allocate may stop. */
#ifndef SANITIZER_PAGES_H
#define SANITIZER_PAGES_H

#include "sanitizer.h"

enum {
    PAGE_BYTES = 4096,
    PAGE_WORDS = PAGE_BYTES / 64 /* in a bitmap with a bit for each byte */
};

typedef struct page {
    uint64_t *unwritten;   /* a bitmap, or null if all is written */
    struct use *uses;      /* see history.h */
    struct recent *recent; /* likewise; null between operations */
    struct stamps *stamps; /* see races.h; null between launches */
} page;

/* Stands for the bitmap of each page that is wholly unwritten, which thus costs nothing. */
extern uint64_t all_unwritten[PAGE_WORDS];

/* Some bytes within one page. */
typedef struct piece {
    page *page;
    uint32_t begin, end;
} piece;

page *page_at(uintptr_t address);

/* The part of a range that lies in its first page. */
static inline piece piece_at(uintptr_t address, uint64_t bytes)
{
    const uint32_t begin = address % PAGE_BYTES;
    const uint32_t end = bytes < PAGE_BYTES - begin ? begin + (uint32_t)bytes : PAGE_BYTES;
    return (piece){page_at(address), begin, end};
}

/* Runs the next statement for each piece of a range, with `done` bytes before the piece. */
#define EACH_PIECE(part, done, address, bytes)                                          \
    for (uint64_t done = 0, is_first_ = 1; is_first_; is_first_ = 0)                    \
        for (piece part;                                                                \
             done < (bytes) && (part = piece_at((address) + done, (bytes)-done), true); \
             done += part.end - part.begin)

#define EACH_WORD(word, part) \
    for (uint32_t word = (part).begin / 64; word * 64 < (part).end; ++word)

/* A piece's bits in one word of a bitmap. */
static inline uint64_t piece_mask(piece part, uint32_t word)
{
    const uint32_t low = part.begin > word * 64 ? part.begin - word * 64 : 0;
    const uint32_t high = part.end < word * 64 + 64 ? part.end - word * 64 : 64;
    return UINT64_MAX >> (64 - (high - low)) << low;
}

/* The first byte of the piece whose bit is set, as an offset in the page, or -1. */
static inline int piece_find(piece part, const uint64_t *bitmap)
{
    EACH_WORD(word, part) {
        const uint64_t found = bitmap[word] & piece_mask(part, word);
        if (found)
            return (int)word * 64 + __builtin_ctzll(found);
    }
    return -1;
}

void piece_set_written(piece part);
void piece_set_unwritten(piece part);

/* Makes the target's bytes written where the source's are. The ranges do not overlap. */
void pages_copy_written(uintptr_t to, uintptr_t from, uint64_t bytes);

/* Calls `visit` for the pieces of a range whose pages have a record. Allocates nothing. */
void pages_visit(uintptr_t address, uint64_t bytes, void (*visit)(piece));

/* Frees every record. */
void pages_close(void);

#endif
