#include "module/variant.h"

#include "base/environment.h"
#include "base/fp_modes.h"
#include "base/stack.h"

#include <tenon/backend/layout.h>
#include <tenon/backend/variants.h>
#include <tenon/dialect/tiling.h>

#include <inttypes.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>

static uint64_t divide_up(uint64_t a, uint64_t b)
{
    return (a + b - 1) / b;
}

/* ---- Finding a variant ---- */

/* Null if the backend has none that the core can use. */
static const tenon_variants_extension *extension_of(const tenon_backend *backend)
{
    const tenon_variants_extension *table =
        backend->extension ? (const tenon_variants_extension *)backend->extension(
                                 TENON_VARIANTS_EXTENSION, TENON_VARIANTS_MAJOR)
                           : NULL;
    return table && table->header.major == TENON_VARIANTS_MAJOR &&
                   TENON_HAS(tenon_variants_extension, table, private_bytes)
               ? table
               : NULL;
}

tenon_status variant_find_policy(struct physical *physical)
{
    const char *asked = environment_get("TENON_VARIANTS");
    const bool is_always = asked && strcmp(asked, "always") == 0;
    const bool is_auto = !asked || strcmp(asked, "auto") == 0;
    if (!is_always && !is_auto && strcmp(asked, "never") != 0)
        return REFUSE("TENON_VARIANTS is \"%s\", and not auto, never or always", asked);
    const tenon_variants_extension *table = extension_of(physical->backend);
    physical->variants = VARIANTS_NEVER;
    if (!table)
        return TENON_OK;
    if (is_always)
        physical->variants = VARIANTS_ALWAYS;
    else if (is_auto && (!table->are_faster || table->are_faster(physical->native)))
        physical->variants = VARIANTS_IF_LARGE;
    return TENON_OK;
}

/* The struct, its parameters and its symbol are one allocation. */
static struct kernel *copy_kernel(struct kernel *plain)
{
    const uint32_t count = plain->layout.parameter_count;
    const size_t symbol_bytes = sizeof VARIANT_PREFIX + strlen(plain->signature->name);
    struct kernel *self =
        malloc(sizeof *self + (count + 1) * sizeof(tenon_parameter) + symbol_bytes);
    if (!self)
        return NULL;
    tenon_parameter *layouts = (tenon_parameter *)(self + 1);
    char *symbol = (char *)(layouts + count + 1);
    snprintf(symbol, symbol_bytes, VARIANT_PREFIX "%s", plain->signature->name);
    *self = *plain;
    self->plain = plain;
    self->layout.symbol = symbol;
    self->layout.parameters = memcpy(layouts, plain->layout.parameters, count * sizeof *layouts);
    if (plain->shape->rank > 0) {
        const uint32_t offset = (uint32_t)divide_up(tenon_layout_bytes(&plain->layout), 4) * 4;
        layouts[self->layout.parameter_count++] =
            (tenon_parameter){TENON_PARAMETER_VALUE, offset, sizeof(tn_tiling)};
        self->layout.block_bytes = (uint32_t)divide_up(offset + sizeof(tn_tiling), 8) * 8;
    }
    return self;
}

/* A launch too small to fill the device with the variant's groups gains nothing from it, and is
 * spared the cost of the choice. */
static int64_t least_count(const struct kernel *variant)
{
    const variant_shape *shape = variant->shape;
    const int64_t each = shape->kind == VARIANT_FOR ? shape->group_size * shape->visits : 1;
    return variant->physical->variants == VARIANTS_ALWAYS ? 1
                                                          : variant->limits.resident_groups * each;
}

/* A backend may run a launch of tenon_items in groups of its best size, whatever it is told. */
static uint32_t offered_group_size(const struct kernel *variant)
{
    const tenon_kernel_limits *limits = &variant->limits;
    if (variant->shape->kind == VARIANT_FOR)
        return limits->best_group_size;
    return limits->max_group_size < variant->shape->group_size ? limits->max_group_size
                                                               : variant->shape->group_size;
}

/* A kernel that declares its group size is always launched in groups. */
static bool keeps_declared_size(const struct kernel *plain)
{
    const uint32_t declared = plain->signature->group_size;
    return declared == 0 ||
           (plain->shape->kind != VARIANT_FOR && plain->shape->group_size == declared);
}

/* A variant that spills is near the limit of its registers, where the compiler also moves loads
 * away from where the author put them. */
static tenon_status ask_if_spills(const struct kernel *variant, bool *spills)
{
    const tenon_variants_extension *table = extension_of(variant->physical->backend);
    uint64_t own = 0, plain = 0;
    if (table->private_bytes && variant->physical->variants != VARIANTS_ALWAYS) {
        TRY(CALL_BACKEND(table->private_bytes(variant->native, &own)));
        TRY(CALL_BACKEND(table->private_bytes(variant->plain->native, &plain)));
    }
    *spills = own > plain;
    return TENON_OK;
}

tenon_status variant_prepare(struct kernel *plain)
{
    plain->variant_from = INT64_MAX;
    if (!plain->shape->kind || plain->physical->variants == VARIANTS_NEVER ||
        !keeps_declared_size(plain))
        return TENON_OK;
    struct kernel *self = copy_kernel(plain);
    if (!self)
        return FAIL_NO_MEMORY();
    tenon_status status =
        self->layout.block_bytes > SIGNATURE_MAX_BLOCK_BYTES
            ? TENON_FAIL(TENON_ERROR_BAD_PLUGIN, "the arguments of its variant are too large")
            : kernel_find_entry(self);
    if (status != TENON_OK) {
        free(self);
        return status;
    }
    if (offered_group_size(self) != self->shape->group_size) {
        tenon_log("the variant of \"%s\" is not used: it needs groups of %u, and would have %u",
                  plain->signature->name, self->shape->group_size, offered_group_size(self));
        variant_release(self);
        return TENON_OK;
    }
    bool spills = false;
    status = ask_if_spills(self, &spills);
    /* Launches are held to what the plain entry leaves of the limit on shared memory. */
    const bool takes_more = spills || self->static_shared_bytes > plain->static_shared_bytes;
    if (takes_more)
        tenon_log("the variant of \"%s\" is not used: it takes more %s memory",
                  plain->signature->name, spills ? "private" : "shared");
    if (takes_more || status != TENON_OK) {
        variant_release(self);
        return status;
    }
    plain->variant = self;
    plain->variant_from = least_count(self);
    tenon_log("\"%s\" has a variant, in groups of %u, for %" PRId64 " or more %s",
              plain->signature->name, self->shape->group_size, plain->variant_from,
              self->shape->kind == VARIANT_FOR ? "items" : "groups");
    return TENON_OK;
}

void variant_release(struct kernel *variant)
{
    if (variant)
        CALL_BACKEND(variant->physical->backend->kernel_release(variant->native));
    free(variant);
}

/* ---- Fitting it to a launch ---- */

static bool read_extents(const struct kernel *variant, const uint8_t *block, tn_tiling *tiling)
{
    for (uint32_t axis = 0; axis < variant->shape->rank; ++axis) {
        const formula *extent =
            &variant->unit->requirements.formulas.at[variant->shape->extents[axis]];
        formula_value value = 0;
        if (!formula_has_narrow_arguments(extent, block) ||
            !formula_evaluate(extent, block, &value) || value > INT32_MAX)
            return false;
        tiling->extent[axis] = value > 0 ? (uint32_t)value : 0;
    }
    return true;
}

/* Division by an invariant integer, after Granlund and Montgomery. */
static void find_reciprocal(tn_tiling *tiling, uint32_t axis)
{
    const uint32_t divisor = tiling->extent[axis];
    const uint32_t shift = divisor > 1 ? 32 - (uint32_t)__builtin_clz(divisor - 1) : 0;
    tiling->shift[axis] = shift;
    tiling->multiplier[axis] = divisor ? (uint32_t)divide_up(1ULL << (31 + shift), divisor) : 0;
}

/* Gives how many groups visit the whole loop in one go, or 0 if the variant cannot do that. */
static uint64_t make_tiling(const variant_shape *shape, tn_tiling *tiling)
{
    const uint32_t last = shape->rank - 1;
    __extension__ unsigned __int128 slots = divide_up(tiling->extent[last], shape->visits);
    for (uint32_t axis = 0; axis < last; ++axis) {
        slots *= tiling->extent[axis];
        find_reciprocal(tiling, axis);
    }
    if (slots > INT32_MAX)
        return 0;
    tiling->slots = (uint32_t)slots;
    if (shape->kind != VARIANT_FOR)
        return tiling->slots;
    return tiling->slots > 0 ? divide_up(tiling->slots, shape->group_size) : 1;
}

static bool allows_groups(const struct kernel *variant, uint64_t groups)
{
    return groups > 0 && groups <= variant->limits.max_groups &&
           groups <= variant->limits.max_threads / variant->shape->group_size;
}

bool variant_fit(const struct kernel *variant, uint8_t *block, tenon_launch_info *info)
{
    tn_tiling tiling = {0};
    if (variant->shape->rank == 0)
        return true;
    if (!read_extents(variant, block, &tiling))
        return false;
    const uint64_t groups = make_tiling(variant->shape, &tiling);
    if (!allows_groups(variant, groups))
        return false;
    const tenon_parameter *hidden =
        &variant->layout.parameters[variant->layout.parameter_count - 1];
    memcpy(block + hidden->offset_bytes, &tiling, sizeof tiling);
    if (variant->layout.result_count == 0)
        info->groups = groups;
    return true;
}

static bool suits_range(const struct kernel *variant, tenon_range range)
{
    const variant_shape *shape = variant->shape;
    if ((range.group_items == TENON_UNGROUPED) != (shape->kind == VARIANT_FOR))
        return false;
    return shape->kind != VARIANT_SIZED || range.group_items == shape->group_size ||
           variant->physical->variants == VARIANTS_ALWAYS;
}

static bool writes_overlap(const struct bound_launch *bound)
{
    const struct access *end = bound->accesses + bound->access_count;
    for (const struct access *a = bound->accesses; a < end; ++a) {
        for (const struct access *b = bound->accesses; b < end && !a->parameter->is_const; ++b) {
            if (a != b && region_overlaps(&a->region, &b->region))
                return true;
        }
    }
    return false;
}

static bool has_huge_buffer(const struct bound_launch *bound)
{
    for (const struct access *it = bound->accesses; it < bound->accesses + bound->access_count;
         ++it) {
        if (it->region.bytes > INT32_MAX &&
            it->region.bytes / type_find(it->parameter->type)->size_bytes > INT32_MAX)
            return true;
    }
    return false;
}

/* The grid of a variant whose loops stride. */
static uint64_t count_groups(const struct kernel *variant, tenon_range range)
{
    const variant_shape *shape = variant->shape;
    const tenon_kernel_limits *limits = &variant->limits;
    const bool is_for = shape->kind == VARIANT_FOR;
    uint64_t most = limits->max_threads / shape->group_size;
    most = limits->max_groups < most ? limits->max_groups : most;
    if (variant->layout.result_count > 0) {
        most = TN_MAX_PARTS < most ? TN_MAX_PARTS : most;
        most = is_for && limits->resident_groups < most ? limits->resident_groups : most;
    }
    const uint64_t groups =
        divide_up((uint64_t)range.count, is_for ? shape->group_size * shape->visits : 1);
    return groups < most ? groups : most;
}

typedef enum verdict {
    CHOSEN,
    OTHER_RANGE,
    BUFFERS_OVERLAP,
    DOES_NOT_FIT
} verdict;

static verdict try_variant(struct kernel *variant, struct bound_launch *bound)
{
    tenon_launch_info info = bound->info;
    if (!suits_range(variant, info.range))
        return OTHER_RANGE;
    if (writes_overlap(bound))
        return BUFFERS_OVERLAP;
    info.group_size = variant->shape->group_size;
    info.groups = count_groups(variant, info.range);
    if ((variant->shape->rank > 0 && has_huge_buffer(bound)) ||
        !variant_fit(variant, bound->block, &info))
        return DOES_NOT_FIT;
    bound->info = info;
    bound->kernel = variant;
    return CHOSEN;
}

/* The log has each of a kernel's verdicts once. */
__attribute__((cold, noinline)) static void log_verdict(struct kernel *variant, verdict given)
{
    static const char *const entries[] = {
        [CHOSEN] = "the variant",
        [OTHER_RANGE] = "the plain entry: the variant is for another kind of range, or group size",
        [BUFFERS_OVERLAP] = "the plain entry: a buffer that it writes overlaps another",
        [DOES_NOT_FIT] = "the plain entry: its loop or a buffer is too large, or it has no groups"};
    if (!(atomic_fetch_or(&variant->logged_verdicts, 1U << given) >> given & 1))
        tenon_log("a launch of \"%s\" uses %s", variant->signature->name, entries[given]);
}

void variant_choose(struct bound_launch *bound)
{
    struct kernel *variant = bound->kernel->variant;
    if (!variant)
        return;
    const verdict given = try_variant(variant, bound);
    if (!(atomic_load_explicit(&variant->logged_verdicts, memory_order_relaxed) >> given & 1))
        log_verdict(variant, given);
}
