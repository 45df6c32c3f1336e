#include "transfer/layout.h"

#include "base/error.h"

#include <inttypes.h>
#include <stdio.h>

bool layout_is_empty(const tn_layout *layout)
{
    for (int64_t d = 0; d < layout->rank; ++d) {
        if (layout->extent[d] == 0)
            return true;
    }
    return false;
}

struct layout_text layout_describe(const tn_layout *layout)
{
    struct layout_text made = {"("};
    size_t length = 1;
    for (int64_t d = 0; d < layout->rank; ++d)
        length += (size_t)snprintf(made.text + length, sizeof made.text - length,
                                   "%s%" PRId64 ":%" PRId64, d > 0 ? ", " : "", layout->lower[d],
                                   layout->lower[d] + layout->extent[d] - 1);
    made.text[length] = ')';
    return made;
}

static tenon_status check_rank(int64_t rank, const char *role, const char *caller)
{
    if (rank >= 0 && rank <= TN_MAX_RANK)
        return TENON_OK;
    return REFUSE("%s: %s has %" PRId64 " axes, and can have 0 to %d", caller, role, rank,
                  TN_MAX_RANK);
}

static tenon_status check_bounds(const tn_layout *layout, const char *role, const char *caller)
{
    for (int64_t d = 0, end = 0; d < layout->rank; ++d) {
        if (layout->extent[d] < 0 || layout->lower[d] == INT64_MIN ||
            __builtin_add_overflow(layout->lower[d], layout->extent[d], &end))
            return REFUSE("%s: axis %" PRId64 " of %s cannot have %" PRId64
                          " indices from %" PRId64,
                          caller, d, role, layout->extent[d], layout->lower[d]);
    }
    return TENON_OK;
}

static tenon_status refuse_overflow(const tn_layout *layout, const char *role, const char *caller)
{
    return REFUSE("%s: the size of %s overflows: %s", caller, role, layout_describe(layout).text);
}

tenon_status layout_check(const tn_layout *layout, const char *role, const char *caller)
{
    if (!layout)
        return REFUSE("%s: %s is null", caller, role);
    TRY(check_rank(layout->rank, role, caller));
    TRY(check_bounds(layout, role, caller));
    if (layout_is_empty(layout))
        return TENON_OK;
    int64_t ends[2] = {layout->first, layout->first};
    for (int64_t d = 0, reach = 0; d < layout->rank; ++d) {
        int64_t *end = &ends[layout->stride[d] > 0];
        if (__builtin_mul_overflow(layout->stride[d], layout->extent[d] - 1, &reach) ||
            __builtin_add_overflow(*end, reach, end))
            return refuse_overflow(layout, role, caller);
    }
    if (ends[0] < 0 || ends[1] >= layout->count)
        return REFUSE("%s: %s, %s, reaches elements %" PRId64 " to %" PRId64
                      ", and its array has %" PRId64,
                      caller, role, layout_describe(layout).text, ends[0], ends[1], layout->count);
    return TENON_OK;
}

static tenon_status check_permutation(const int32_t *axes, int64_t rank, const char *caller)
{
    uint32_t seen = 0;
    for (int64_t d = 0; d < rank; ++d) {
        const bool exists = axes[d] >= 0 && axes[d] < rank;
        if (!exists || (seen >> axes[d] & 1))
            return REFUSE("%s: entry %" PRId64 " of the list of axes is %" PRId32
                          "%s; it must name each of 0 to %" PRId64 " once",
                          caller, d, axes[d], exists ? " again" : "", rank - 1);
        seen |= 1U << axes[d];
    }
    return TENON_OK;
}

tenon_status tenon_layout_make(int32_t rank, const int64_t *lower, const int64_t *extent,
                               const int32_t *order, tn_layout *layout)
{
    REQUIRE(layout);
    *layout = (tn_layout){0};
    TRY(check_rank(rank, "the layout", __func__));
    if (rank > 0)
        REQUIRE(extent);
    if (order)
        TRY(check_permutation(order, rank, __func__));
    tn_layout made = {.rank = rank, .count = 1};
    for (int32_t d = 0; d < TN_MAX_RANK; ++d) {
        made.lower[d] = d < rank && lower ? lower[d] : 0;
        made.extent[d] = d < rank ? extent[d] : 1;
    }
    TRY(check_bounds(&made, "the layout", __func__));
    made.count = !layout_is_empty(&made);
    for (int32_t d = 0; d < rank; ++d) {
        const int32_t axis = order ? order[d] : d;
        made.stride[axis] = made.count;
        if (__builtin_mul_overflow(made.count, made.extent[axis], &made.count))
            return refuse_overflow(&made, "the layout", __func__);
    }
    *layout = made;
    return TENON_OK;
}

static tenon_status make_box(const tn_layout *whole, const int64_t *lower, const int64_t *extent,
                             const char *caller, tn_layout *box)
{
    TRY(layout_check(whole, "the whole layout", caller));
    if (whole->rank > 0 && (!lower || !extent))
        return REFUSE("%s: \"%s\" is null", caller, lower ? "extent" : "lower");
    *box = *whole;
    for (int64_t d = 0; d < whole->rank; ++d) {
        box->lower[d] = lower[d];
        box->extent[d] = extent[d];
    }
    TRY(check_bounds(box, "the box", caller));
    for (int64_t d = 0; d < whole->rank; ++d) {
        if (lower[d] < whole->lower[d] || lower[d] + extent[d] > whole->lower[d] + whole->extent[d])
            return REFUSE("%s: the box %s does not lie within %s along axis %" PRId64, caller,
                          layout_describe(box).text, layout_describe(whole).text, d);
        if (!layout_is_empty(box))
            box->first += (lower[d] - whole->lower[d]) * whole->stride[d];
    }
    return TENON_OK;
}

tenon_status tenon_layout_box(const tn_layout *whole, const int64_t *lower, const int64_t *extent,
                              tn_layout *box)
{
    REQUIRE(box);
    tn_layout made;
    const tenon_status status = make_box(whole, lower, extent, __func__, &made);
    *box = status == TENON_OK ? made : (tn_layout){0};
    return status;
}

static tenon_status permute(const tn_layout *layout, const int32_t *axes, const char *caller,
                            tn_layout *permuted)
{
    TRY(layout_check(layout, "the layout", caller));
    if (!axes)
        return REFUSE("%s: \"axes\" is null", caller);
    TRY(check_permutation(axes, layout->rank, caller));
    *permuted = *layout;
    for (int64_t d = 0; d < layout->rank; ++d) {
        permuted->lower[d] = layout->lower[axes[d]];
        permuted->extent[d] = layout->extent[axes[d]];
        permuted->stride[d] = layout->stride[axes[d]];
    }
    return TENON_OK;
}

tenon_status tenon_layout_permute(const tn_layout *layout, const int32_t *axes, tn_layout *permuted)
{
    REQUIRE(permuted);
    tn_layout made;
    const tenon_status status = permute(layout, axes, __func__, &made);
    *permuted = status == TENON_OK ? made : (tn_layout){0};
    return status;
}

tenon_arg tenon_layout_arg(const tn_layout *layout)
{
    static tenon_struct declaration = {.name = "tn_layout",
                                       .members = TN_STRING(TN_LAYOUT_MEMBERS_),
                                       .size_bytes = sizeof *layout};
    return tenon_arg_struct(tenon_struct_type(&declaration), layout);
}
