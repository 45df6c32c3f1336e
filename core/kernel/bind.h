/* Checks a launch's arguments against the kernel's signature, and lays them out for the backend. */
#ifndef CORE_KERNEL_BIND_H
#define CORE_KERNEL_BIND_H

#include "kernel/module.h"
#include "memory/buffer.h"

/* A buffer among the arguments. */
struct access {
    struct region region;
    const parameter *parameter; /* it is written unless this is const */
};

struct host_result {
    void *place;
    const parameter *parameter;
    uint32_t column; /* its position among the kernel's results */
};

/* Which bytes of a fill's element one launch sets, so that a graph can change them. They lie in the
 * block from the start of a parameter. */
struct fill_part {
    tenon_type type; /* of the element */
    uint32_t parameter, first_byte, bytes;
};

/* Large, so that a launch allocates nothing. Only the used part of each array is set. */
struct bound_launch {
    struct kernel *kernel;
    const struct fill_part *fill; /* null unless the launch is part of a fill */
    tenon_launch_info info;       /* points into this struct */
    uint32_t access_count, place_count, result_count, host_result_count;
    bool may_raise; /* a result is bound to the stream's alarm */
    _Alignas(16) uint8_t block[SIGNATURE_MAX_BLOCK_BYTES];
    tenon_memory places[SIGNATURE_MAX_PARAMETERS + 2 * TN_MAX_RESULTS];
    struct access accesses[SIGNATURE_MAX_PARAMETERS];
    struct host_result host_results[TN_MAX_RESULTS];
};

/* Sets everything but `fill`, the geometry and the tickets of host results. Results use the scratch
 * memory of `stream`. */
tenon_status bind_arguments(const struct stream *stream, struct kernel *kernel,
                            const tenon_arg *args, size_t arg_count, struct bound_launch *bound);

/* Puts the current message, a clause, into a refusal that names the kernel and the parameter. */
tenon_status bind_refuse(const struct kernel *kernel, const parameter *refused)
    __attribute__((cold));

#endif
