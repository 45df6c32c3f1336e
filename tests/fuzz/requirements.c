/* The requirements of a unit's kernels. Those that are read can be evaluated on any arguments,
 * without leaving the argument block. */
#include "fuzz.h"
#include "lang/signature/requirement.h"

static const char kernels[] =
    "struct cell (int8_t a; uint16_t b[3];)\n"
    "struct shape (cell c[2]; float f; int32_t e[2];)\n"
    "kernel a (int64_t n, const float *x, uint64_t u, shape s)\n"
    "kernel b (tn_result_float r, uint8_t m, float *y, uint32_t k, int16_t j)\n";

static void evaluate(const requirement *it, const uint8_t *data, size_t size)
{
    uint8_t *block = malloc(it->kernel->block_bytes);
    EXPECT(block && (it->buffer == NO_BUFFER || it->buffer < it->kernel->parameter_count));
    for (uint32_t i = 0; i < it->kernel->block_bytes; ++i)
        block[i] = size % 2 && i % 8 ? 0 : data[size - 1 - i % size] * 37;
    /* More elements never do harm. */
    EXPECT(requirement_is_met(it, block, 0) <= requirement_is_met(it, block, INT64_MAX));
    int64_t quickly = 0;
    formula_value exactly = 0;
    if (it->is_flat && sum_evaluate(&it->flat, block, &quickly) &&
        formula_evaluate(it->formula, block, &exactly))
        EXPECT(quickly == exactly);
    text arguments = {0};
    formula_add_arguments(&arguments, it->formula, block);
    text_release(&arguments);
    free(block);
}

/* The core divides by the counts, and evaluates the extents. */
static void evaluate_variant(const requirements *parsed, const variant_shape *it,
                             const signature *kernel)
{
    uint8_t *block = calloc(1, kernel->block_bytes);
    EXPECT(block && it->rank <= 3 && (!it->kind || (it->group_size > 0 && it->visits > 0)));
    for (uint32_t axis = 0; axis < it->rank; ++axis) {
        formula_value value = 0;
        EXPECT(it->extents[axis] < parsed->formulas.count);
        const formula *extent = &parsed->formulas.at[it->extents[axis]];
        EXPECT(formula_has_narrow_arguments(extent, block));
        (void)formula_evaluate(extent, block, &value);
    }
    free(block);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    manifest declared = {0};
    requirements parsed;
    EXPECT(manifest_parse(kernels, sizeof kernels - 1, &declared) == TENON_OK);
    const tenon_status status =
        requirements_parse((span){(const char *)data, size}, &declared, &parsed);
    EXPECT(status == TENON_OK ||
           (status == TENON_ERROR_SIGNATURE && !strchr(tenon_last_error(), '\n')));
    for (uint32_t i = 0; status == TENON_OK && i < parsed.all.count; ++i)
        evaluate(&parsed.all.at[i], data, size);
    for (size_t i = 0; status == TENON_OK && i < declared.kernel_count; ++i)
        evaluate_variant(&parsed, &parsed.variants[i], &declared.kernels[i]);
    requirements_release(&parsed);
    manifest_release(&declared);
    return 0;
}
