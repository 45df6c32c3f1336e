/* A manifest lists what one compiled unit declares, a declaration to a line, structs first:
 *
 *     struct particle (double x[3]; int32_t id;)
 *     kernel push (int64_t n, double dt, const double *field, particle *p, tn_result_double energy)
 *
 * A list may end in these, in this order. Tenon 1.0 takes each for an unknown type, and so refuses
 * the plugin.
 *
 *     tn_messages_         a hidden parameter, if the kernel asserts or prints
 *     tn_shared_0_, ...    one for each array in dynamic shared memory: a uint32_t, its bytes
 *     tn_group_size 256    no parameter, but the group size of every launch
 *
 * The generator writes it, and a plugin or cache entry stores it beside the unit's binary. */
#ifndef CORE_LANG_SIGNATURE_MANIFEST_H
#define CORE_LANG_SIGNATURE_MANIFEST_H

#include "base/text.h"
#include "lang/token/scan.h"

#include <tenon/plugin.h>

#include <stdbool.h>

enum {
    SIGNATURE_MAX_PARAMETERS = 128,
    SIGNATURE_MAX_BLOCK_BYTES = 4096,
    SIGNATURE_MAX_GROUP_SIZE = 1024
};
enum {
    MANIFEST_MAX_BYTES = 16 << 20,
    MANIFEST_MAX_KERNELS = 65536,
    MANIFEST_MAX_STRUCTS = 1024
};

/* The front end puts this before a name that the vendor's compiler reserves. No manifest holds it.
 */
#define RENAMED_PREFIX "tn_own_"

/* The hidden parameter of <tenon/kernel/messages.h>. It is a pointer to uint32_t. */
#define MESSAGES_PARAMETER "tn_messages_"

#define SHARED_PARAMETER_PREFIX "tn_shared_"
#define GROUP_SIZE_WORD "tn_group_size"

/* With a kernel's name, it gives the symbol of its entry. */
#define ENTRY_PREFIX "tn_kernel_"

typedef struct parameter {
    const char *name;
    const char *declaration; /* canonical, such as "const double *x" */
    tenon_type type;         /* of the value, of what is pointed to, or of the result */
    tenon_parameter layout;  /* a pointer takes 8 bytes and a result 32 */
    bool is_const, is_restrict;
    bool is_global; /* it was declared TN_GLOBAL, which only a source says */
} parameter;

typedef struct signature {
    const char *name;
    const char *list; /* canonical, with its parentheses */
    const parameter *parameters;
    uint32_t parameter_count, result_count;
    uint32_t argument_count; /* of the parameters that are not hidden; `list` has only those */
    uint32_t shared_count;   /* of the last parameters, those of dynamic shared memory */
    uint32_t block_bytes;
    uint32_t group_size; /* 0 unless it declares one */
    bool has_messages;   /* the first hidden parameter is MESSAGES_PARAMETER */
} signature;

typedef struct manifest {
    signature *kernels; /* sorted by name, each name once */
    size_t kernel_count;
    tenon_type *structs; /* sorted by name */
    size_t struct_count;
} manifest;

/* One line of a manifest, or one record of a source. */
typedef struct manifest_entry {
    bool is_struct;
    span name;
    span list; /* with its parentheses */
} manifest_entry;

/* The text is untrusted. A fault is TENON_ERROR_SIGNATURE, naming the kernel and the parameter. */
tenon_status manifest_parse(const char *lines, size_t size, manifest *parsed);

/* The same from entries in any order. On failure, `faulty` is the entry at fault, or null. */
tenon_status manifest_build(const manifest_entry *entries, size_t count, manifest *built,
                            const manifest_entry **faulty);

/* Reads "kernel NAME (...)" or "struct NAME (...)" from the start of `rest`, and moves past it. */
bool manifest_read_entry(span *rest, manifest_entry *entry);

/* Appends the lines that manifest_parse reads back. */
void manifest_add_lines(text *to, const manifest *from);

/* Null if there is no such kernel. */
const signature *manifest_find(const manifest *in, const char *name);

/* Null if there is no such parameter. */
const parameter *signature_find(const signature *in, span name);

/* All zero is allowed. */
void manifest_release(manifest *parsed);

#endif
