#include "host_patches.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

typedef struct array {
    uintptr_t begin, end;
    int64_t patch;
    bool is_output;
} array;

static const char *role_of(const array *it)
{
    return it->is_output ? "output" : "input";
}

static tenon_status check_extent(const tenon_fv_info *info, const array *it)
{
    const int64_t values = it->is_output ? info->output_values : info->input_values;
    const size_t bytes = (size_t)values * tenon_type_size(info->real_type);
    if (!it->begin)
        return REFUSE("the %s of patch %" PRId64 " is null", role_of(it), it->patch);
    if (it->end - it->begin != bytes)
        return REFUSE("the %s of patch %" PRId64 " has %zu bytes, and %" PRId64
                      " values of %s take %zu",
                      role_of(it), it->patch, (size_t)(it->end - it->begin), values,
                      tenon_type_name(info->real_type), bytes);
    return TENON_OK;
}

/* Rounds a value to the precision in which the kernels will see it. */
static double rounded_to(tenon_type type, double value)
{
    return type == TENON_F32 ? (double)(float)value : value;
}

static tenon_status check_description(const tenon_fv_info *info, const tenon_fv_patch *patch,
                                      int64_t index)
{
    const tenon_type real = info->real_type;
    for (int axis = 0; axis < info->dimensions; ++axis) {
        const double size = rounded_to(real, patch->size[axis]);
        if (!(size > 0) || !isfinite(size + rounded_to(real, patch->centre[axis])))
            return REFUSE("patch %" PRId64 " has centre %g and size %g along axis %d; in %s both "
                          "must be finite, and the size positive",
                          index, patch->centre[axis], patch->size[axis], axis,
                          tenon_type_name(real));
    }
    if (!isfinite(rounded_to(real, patch->time) + rounded_to(real, patch->time_step)))
        return REFUSE("patch %" PRId64 " has time %g and time step %g; in %s both must be finite",
                      index, patch->time, patch->time_step, tenon_type_name(real));
    return TENON_OK;
}

static int by_address(const void *a, const void *b)
{
    const array *left = a, *right = b;
    return (left->begin > right->begin) - (left->begin < right->begin);
}

/* Sorts the arrays by address, and compares only neighbours. That is enough although inputs may
 * overlap each other: all inputs have one length, so of those before an array, the last reaches
 * furthest. */
static tenon_status check_overlaps(array *arrays, size_t count)
{
    qsort(arrays, count, sizeof *arrays, by_address);
    for (const array *it = arrays + 1; it < arrays + count; ++it) {
        const array *before = it - 1;
        if (it->begin < before->end && (it->is_output || before->is_output))
            return REFUSE("the %s of patch %" PRId64 " overlaps the %s of patch %" PRId64,
                          role_of(it), it->patch, role_of(before), before->patch);
    }
    return TENON_OK;
}

static tenon_status check_all(const tenon_fv_info *info, const tenon_fv_host_patch *patches,
                              int64_t count, array *arrays)
{
    for (int64_t p = 0; p < count; ++p) {
        const uintptr_t input = (uintptr_t)patches[p].input, output = (uintptr_t)patches[p].output;
        arrays[2 * p] = (array){input, input + patches[p].input_bytes, p, false};
        arrays[2 * p + 1] = (array){output, output + patches[p].output_bytes, p, true};
        TRY(check_extent(info, &arrays[2 * p]));
        TRY(check_extent(info, &arrays[2 * p + 1]));
        TRY(check_description(info, &patches[p].patch, p));
    }
    return check_overlaps(arrays, 2 * (size_t)count);
}

tenon_status host_patches_check(const tenon_fv_info *info, const tenon_fv_host_patch *patches,
                                int64_t count)
{
    if (count < 0)
        return REFUSE("there cannot be %" PRId64 " patches", count);
    if (count == 0)
        return TENON_OK;
    if (!patches)
        return REFUSE("the array of %" PRId64 " patches is null", count);
    array *arrays = calloc((size_t)count, 2 * sizeof *arrays);
    if (!arrays)
        return NO_MEMORY_FOR("checking the patches");
    const tenon_status status = check_all(info, patches, count, arrays);
    free(arrays);
    return status;
}

static tenon_fv_patch_f32 narrow(const tenon_fv_patch *patch)
{
    tenon_fv_patch_f32 rounded = {.time = (float)patch->time, .time_step = (float)patch->time_step};
    for (int axis = 0; axis < 3; ++axis) {
        rounded.centre[axis] = (float)patch->centre[axis];
        rounded.size[axis] = (float)patch->size[axis];
    }
    return rounded;
}

void host_patches_gather(const tenon_fv_info *info, const tenon_fv_host_patch *patches,
                         int64_t count, const chunk *to)
{
    for (int64_t p = 0; p < count; ++p) {
        const size_t bytes = patches[p].input_bytes;
        memcpy((char *)to->inputs + (size_t)p * bytes, patches[p].input, bytes);
        if (info->real_type == TENON_F64)
            ((tenon_fv_patch *)to->patches)[p] = patches[p].patch;
        else
            ((tenon_fv_patch_f32 *)to->patches)[p] = narrow(&patches[p].patch);
    }
}

void host_patches_scatter(const tenon_fv_info *info, tenon_fv_host_patch *patches, int64_t count,
                          const chunk *from)
{
    for (int64_t p = 0; p < count; ++p) {
        const size_t bytes = patches[p].output_bytes;
        memcpy(patches[p].output, (const char *)from->outputs + (size_t)p * bytes, bytes);
        if (info->terms & TENON_FV_SPEEDS)
            patches[p].speed = info->real_type == TENON_F64 ? ((const double *)from->speeds)[p]
                                                            : ((const float *)from->speeds)[p];
    }
}
