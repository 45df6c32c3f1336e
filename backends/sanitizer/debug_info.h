/* What an image's DWARF says of its source, read with elfutils' libdw. The caller of all but
 * debug_info_start holds the lock. */
#ifndef SANITIZER_DEBUG_INFO_H
#define SANITIZER_DEBUG_INFO_H

#include "sanitizer.h"

typedef struct debug_info debug_info;

/* The elements of a buffer or an array. */
typedef struct element_type {
    uint64_t bytes;   /* at least 1 */
    bool *is_padding; /* for each byte, or null if none is */
} element_type;

enum {
    MAX_RANK = 4
};

typedef struct shared_array {
    const char *name;
    uint64_t offset, bytes;  /* in the loaded image */
    uint32_t size_parameter; /* the one that holds the bytes that a launch gives it, or 0 */
    element_type element;
    int rank; /* the dimensions of a deeper array count as one */
    uint64_t extents[MAX_RANK];
} shared_array;

typedef struct kernel_variables {
    element_type *parameters; /* what each points to; a single byte if it is no pointer */
    shared_array *shared;
    size_t parameter_count, parameter_capacity, shared_count, shared_capacity;
} kernel_variables;

/* A variable that lies in the image. */
typedef struct constant_table {
    const char *name;
    uint64_t offset, bytes; /* in the loaded image */
} constant_table;

typedef struct source_line {
    const char *file;
    int line;
} source_line;

/* Opens libdw, once. Its absence is TENON_ERROR_NO_DEVICE. */
tenon_status debug_info_start(void);

tenon_status debug_info_open(const void *image, uint64_t size, debug_info **info);
void debug_info_close(debug_info *info);

/* Fills the zeroed `variables`, whose names last as long as `info`. It may stop. */
void debug_info_read_kernel(debug_info *info, const char *name, kernel_variables *variables);
void kernel_variables_release(kernel_variables *variables);

/* The table that holds a byte of the loaded image, or null. It may stop. */
const constant_table *debug_info_find_table(debug_info *info, uint64_t offset);

/* Gives the line of the call that returns to `site`, and then those of the inlined calls that led
 * there, up to `capacity` in all. */
size_t debug_info_locate(debug_info *info, uint32_t site, source_line *lines, size_t capacity);

#endif
