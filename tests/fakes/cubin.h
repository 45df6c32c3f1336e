/* What the fake CUDA driver reads from an image, which it trusts: a cubin or PTX text. */
#ifndef TESTS_FAKES_CUBIN_H
#define TESTS_FAKES_CUBIN_H

#include <stdbool.h>
#include <stddef.h>

bool cubin_valid(const void *image);
bool cubin_has_entry(const void *image, const char *symbol);

/* False if the entry has no parameter `index`. */
bool cubin_parameter(const void *image, const char *symbol, size_t index, size_t *offset,
                     size_t *size);

#endif
