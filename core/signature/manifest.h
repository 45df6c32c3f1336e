/* A manifest lists what one compiled unit declares, a declaration to a line, structs first:
 *
 *     struct particle (double x[3]; int32_t id;)
 *     kernel push (int64_t n, double dt, const double *field, particle *p, tn_result_double energy)
 *
 * The generator writes it, and a plugin or cache entry stores it beside the unit's binary. */
#ifndef CORE_SIGNATURE_MANIFEST_H
#define CORE_SIGNATURE_MANIFEST_H

#include <tenon/plugin.h>

#include <stdbool.h>

enum { SIGNATURE_MAX_PARAMETERS = 128, SIGNATURE_MAX_BLOCK_BYTES = 4096 };

typedef struct parameter {
    const char *name;
    const char *declaration; /* canonical, such as "const double *x" */
    tenon_type type;         /* of the value, of what is pointed to, or of the result */
    tenon_parameter layout;  /* a pointer takes 8 bytes and a result 32 */
    bool is_const, is_restrict;
} parameter;

typedef struct signature {
    const char *name;
    const char *list; /* canonical, with its parentheses */
    const parameter *parameters;
    uint32_t parameter_count, result_count;
    uint32_t block_bytes;
} signature;

typedef struct manifest {
    signature *kernels; /* sorted by name, each name once */
    size_t kernel_count;
} manifest;

/* The text is untrusted. A fault is TENON_ERROR_SIGNATURE, naming the kernel and the parameter. */
tenon_status manifest_parse(const char *lines, size_t size, manifest *parsed);

/* All zero is allowed. */
void manifest_release(manifest *parsed);

#endif
