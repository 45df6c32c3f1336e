/* Races between streams. Each page lists the operations that used it and that the host has not yet
 * waited for, with the very bytes, so two streams may work on different elements of one buffer. The
 * caller holds the lock. */
#ifndef SANITIZER_HISTORY_H
#define SANITIZER_HISTORY_H

#include "image.h"
#include "pages.h"
#include "streams.h"

/* What an operation is, for a report: a kernel, or else "an upload" and the like. */
typedef struct operation {
    const checked_kernel *kernel;
    const char *transfer;
} operation;

/* The bytes of one page that an operation reached in one way, from one site of its kernel. */
typedef struct use {
    struct use *next;
    moment when;
    operation what;
    uint32_t site;
    int kind;
    uint64_t bytes[PAGE_WORDS];
} use;

/* Begins an operation on a stream. It may stop. */
void history_begin(const checked_stream *stream, operation what);

/* Notes an access of that operation. If another stream's is not ordered before it and conflicts,
 * gives that, and the first byte of the page that both reach. It may stop. */
const use *history_note(piece part, int kind, uint32_t site, int *byte);

/* The bitmaps in which history_note would set an access's bytes: those of its kind that the
 * operation has seen on the page, and those that its site was the first to reach. */
typedef struct use_bitmaps {
    uint64_t *seen, *own;
} use_bitmaps;

/* For a page that the operation has noted. Both are null if another stream may race on it, and
 * `own` is if the site has been first nowhere. */
use_bitmaps history_bitmaps(const page *on, int kind, uint32_t site);

/* Ends the operation, also one that stopped. */
void history_end(void);

/* Forgets all uses of these bytes. */
void history_forget(piece part);

/* Forgets those uses of the piece's page that can race with nothing to come. */
void history_prune(piece part);

#endif
