/* Checks a launch's arguments against the kernel's signature, and lays them out for the backend. */
#ifndef CORE_MODULE_BIND_H
#define CORE_MODULE_BIND_H

#include "memory/buffer.h"
#include "module/module.h"

#include <float.h>
#include <math.h>
#include <string.h>

struct stream;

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

/* Puts the current message, a clause, into a refusal that names the kernel and the parameter. */
tenon_status bind_refuse(const struct kernel *kernel, const parameter *refused)
    __attribute__((cold));

/* The rest of this file is bind_arguments and its parts. The usual cases are inline, because a
 * driver's launch evicts this code from the caches, and one straight function reloads fastest. */

tenon_status bind_any(const struct stream *stream, struct bound_launch *bound, size_t index,
                      const tenon_arg *arg);
tenon_status bind_check_restrict(const struct bound_launch *bound);
void bind_explain_count(const struct kernel *kernel, size_t given) __attribute__((cold));

static inline void bind_place(struct bound_launch *bound, size_t offset_bytes, tenon_memory place)
{
    const uintptr_t address = (uintptr_t)place.base + place.offset_bytes;
    memcpy(bound->block + offset_bytes, &address, sizeof address);
    bound->places[bound->place_count++] = place;
}

static inline bool bind_buffer(struct bound_launch *bound, const parameter *wanted,
                               const type_info *type, const tenon_arg *arg)
{
    struct access *access = &bound->accesses[bound->access_count];
    if (UNLIKELY(arg->kind != TENON_ARG_BUFFER) ||
        UNLIKELY(arg->value.buffer.type != wanted->type) ||
        UNLIKELY(!buffer_locate(&arg->value.buffer, type, &access->region)) ||
        UNLIKELY(access->region.allocation->physical != bound->kernel->physical))
        return false;
    access->parameter = wanted;
    ++bound->access_count;
    bind_place(bound, wanted->layout.offset_bytes, region_memory(&access->region));
    return true;
}

/* Whether a float's value converts back from a double in the same way in all floating-point modes.
 */
static inline bool is_plain_float(double value)
{
    return islessequal(fabs(value), FLT_MAX) && (fabs(value) >= FLT_MIN || value == 0);
}

/* The usual scalars, given in the parameter's own type. */
static inline bool bind_word(struct bound_launch *bound, const parameter *wanted,
                             const tenon_arg *arg)
{
    uint8_t *to = bound->block + wanted->layout.offset_bytes;
    const tenon_type type = arg->type;
    if (UNLIKELY(wanted->layout.kind != TENON_PARAMETER_VALUE || arg->kind != TENON_ARG_SCALAR ||
                 type != wanted->type))
        return false;
    if (type == TENON_I64 || type == TENON_U64 || type == TENON_F64)
        memcpy(to, &arg->value, sizeof(uint64_t));
    else if (type == TENON_I32 && arg->value.integer >= INT32_MIN &&
             arg->value.integer <= INT32_MAX)
        memcpy(to, &(int32_t){(int32_t)arg->value.integer}, sizeof(int32_t));
    else if (type == TENON_F32 && is_plain_float(arg->value.parts[0]))
        memcpy(to, &(float){(float)arg->value.parts[0]}, sizeof(float));
    else
        return false;
    return true;
}

/* Sets everything but `fill`, the geometry and the tickets of host results. Results use the scratch
 * memory of `stream`. */
static inline tenon_status bind_arguments(const struct stream *stream, struct kernel *kernel,
                                          const tenon_arg *args, size_t arg_count,
                                          struct bound_launch *bound)
{
    const parameter *parameters = kernel->signature->parameters;
    if (UNLIKELY(arg_count != kernel->layout.parameter_count)) {
        bind_explain_count(kernel, arg_count);
        return TENON_ERROR_SIGNATURE;
    }
    bound->kernel = kernel;
    bound->access_count = bound->place_count = bound->result_count = bound->host_result_count = 0;
    bound->may_raise = false;
    bound->info.size_bytes = sizeof bound->info;
    bound->info.block = bound->block;
    bound->info.places = bound->places;

    for (size_t i = 0; i < arg_count; ++i) {
        const parameter *wanted = &parameters[i];
        const bool done = wanted->layout.kind == TENON_PARAMETER_POINTER
                              ? bind_buffer(bound, wanted, kernel->types[i], &args[i])
                              : bind_word(bound, wanted, &args[i]);
        if (UNLIKELY(!done))
            TRY(bind_any(stream, bound, i, &args[i]));
    }
    return UNLIKELY(kernel->has_restrict) ? bind_check_restrict(bound) : TENON_OK;
}

#endif
