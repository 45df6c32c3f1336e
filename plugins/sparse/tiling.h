/* Cutting a pattern into the tiles of contract.h, and laying them out in a plan's memory. */
#ifndef SPARSE_TILING_H
#define SPARSE_TILING_H

#include "contract.h"
#include "pattern.h"

typedef enum section {
    TILES,
    STARTS,
    ROW_ENDS,
    PACKED,
    LONG_ROWS,
    SECTION_COUNT
} section;

/* Where one pattern's arrays lie in a plan's memory. */
typedef struct tiling {
    int64_t offset_bytes[SECTION_COUNT];
    int64_t counts[SECTION_COUNT]; /* of each array's elements */
    int64_t partials;              /* the pieces of all long rows */
} tiling;

/* Lays the arrays out from *end_bytes on, and moves that past them. */
tiling tiling_measure(const pattern *source, int64_t *end_bytes);

/* Writes them into a host image of the plan's memory, which starts as zeros. */
void tiling_write(const tiling *self, const pattern *source, char *image);

/* One of the arrays, with the type that kernels take it as. */
tenon_buffer tiling_array(const tiling *self, section which, tenon_buffer memory);

#endif
