/* Accounting: the live and peak bytes of the buffers that carry each label. The pool's lock guards
 * it. */
#ifndef CORE_MEMORY_LABELS_H
#define CORE_MEMORY_LABELS_H

#include "stream/pool_state.h"

#include <tenon/tenon.h>

struct label {
    struct label *next;
    uint64_t hash;
    uint64_t live_bytes, peak_bytes, live_buffers;
    char name[];
};

/* Counts a new buffer, and gives its label; or null if the host is out of memory. */
struct label *labels_charge(struct labels *labels, const char *name, uint64_t bytes);
/* Undoes labels_charge. This may free the label. */
void labels_refund(struct labels *labels, struct label *label, uint64_t bytes);

/* Writes the labels that hold the most bytes, largest first, and gives their number. It allocates
 * nothing, since it is used when memory has run out. */
size_t labels_largest(const struct labels *labels, tenon_pool_label *largest, size_t capacity);

void labels_destroy(struct labels *labels);

#endif
