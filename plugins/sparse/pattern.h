/* A CSR pattern on the host: fetching and checking one, and transposing it. */
#ifndef SPARSE_PATTERN_H
#define SPARSE_PATTERN_H

#include "../vec/call.h"

/* An array of int64_t if it is wide, and otherwise of int32_t. */
typedef struct index_list {
    void *elements;
    bool is_wide;
} index_list;

static inline int64_t index_at(index_list list, int64_t k)
{
    return list.is_wide ? ((const int64_t *)list.elements)[k] : ((const int32_t *)list.elements)[k];
}

typedef struct pattern {
    int64_t rows, columns, entries;
    index_list offsets, indices;
    /* Where each entry's value lies. It has no elements if entry k has value k. */
    index_list positions;
} pattern;

/* Zeroed host memory for `count` elements, or a failure that names `what`. */
tenon_status host_allocate(const char *what, uint64_t count, size_t element_bytes, void **memory);

/* Checks the operands of tenon_sparse_plan_create, downloads them and checks each row. `self`
 * starts as zeros, and needs pattern_free also after a failure. So does `transpose` below. */
tenon_status pattern_fetch(pattern *self, tenon_stream *stream, int64_t rows, int64_t columns,
                           tenon_buffer offsets, tenon_buffer indices);

/* Each row of the transpose has its entries in the order that they have in `self`. */
tenon_status pattern_transpose(const pattern *self, pattern *transpose);

void pattern_free(pattern *self);

#endif
