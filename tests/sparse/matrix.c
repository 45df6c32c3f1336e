#include "matrix.h"

#include <stdlib.h>
#include <string.h>

static void *zeroed(int64_t count, size_t element_bytes)
{
    void *memory = calloc((size_t)count + 1, element_bytes);
    if (!memory)
        abort();
    return memory;
}

tenon_buffer upload_indices(const char *label, tenon_type type, int64_t count, const int64_t *host)
{
    int32_t *narrow = zeroed(count, sizeof *narrow);
    for (int64_t k = 0; k < count; ++k)
        narrow[k] = (int32_t)host[k];
    const tenon_buffer buffer =
        support_upload(stream, label, type, count, type == TENON_I32 ? (const void *)narrow : host);
    free(narrow);
    return buffer;
}

/* The buffers are freed at once, since a plan must not need them. */
static void make_plan(matrix *it, tenon_type offset_type, tenon_type index_type)
{
    const tenon_buffer offsets = upload_indices("offsets", offset_type, it->rows + 1, it->offsets);
    const tenon_buffer indices = upload_indices("indices", index_type, it->entries, it->indices);
    const uint32_t flags = it->columns <= INT32_MAX ? TENON_SPARSE_WITH_TRANSPOSE : 0;
    assert_ok(tenon_sparse_plan_create(stream, it->rows, it->columns, offsets, indices, flags,
                                       &it->plan));
    assert_ok(tenon_free(stream, offsets));
    assert_ok(tenon_free(stream, indices));
}

static int64_t below(int64_t limit, uint64_t *seed)
{
    return (int64_t)(support_random(seed) % (uint64_t)limit);
}

matrix matrix_make(const row_run *runs, int64_t columns, uint64_t seed)
{
    const tenon_type offset_type = seed & 1 ? TENON_I64 : TENON_I32;
    const tenon_type index_type = seed & 2 ? TENON_I64 : TENON_I32;
    matrix it = {.columns = columns};
    for (const row_run *run = runs; run->count; ++run)
        it.rows += run->count;
    it.offsets = zeroed(it.rows + 1, sizeof *it.offsets);
    int64_t *next = it.offsets;
    for (const row_run *run = runs; run->count; ++run) {
        for (int64_t r = 0; r < run->count; ++r)
            *++next = it.entries += run->least + below(run->most - run->least + 1, &seed);
    }
    it.indices = zeroed(it.entries, sizeof *it.indices);
    for (int64_t row = 0; row < it.rows; ++row) {
        for (int64_t k = it.offsets[row]; k < it.offsets[row + 1]; ++k)
            it.indices[k] = row < columns && below(8, &seed) == 0 ? row : below(columns, &seed);
    }
    make_plan(&it, offset_type, index_type);
    return it;
}

matrix matrix_of(int64_t rows, int64_t columns, const int64_t *offsets, const int64_t *indices)
{
    matrix it = {rows, columns, offsets[rows], .offsets = zeroed(rows + 1, sizeof *offsets),
                 .indices = zeroed(offsets[rows], sizeof *indices)};
    memcpy(it.offsets, offsets, (size_t)(rows + 1) * sizeof *offsets);
    memcpy(it.indices, indices, (size_t)it.entries * sizeof *indices);
    make_plan(&it, TENON_I64, TENON_I64);
    return it;
}

void matrix_free(matrix *it)
{
    assert_ok(tenon_sparse_plan_destroy(stream, &it->plan));
    free(it->offsets);
    free(it->indices);
}

sample whole_sample(const char *label, tenon_type type, int64_t count, uint64_t seed)
{
    static const int parts[] = {-3, -2, -1, 1, 2, 3};
    sample it = sample_make(label, type, (shape){count, (int64_t)(seed % 4)}, seed);
    for (int64_t i = 0; i < count; ++i) {
        const int re = parts[below(6, &seed)];
        it.values[i] = make_number(re, parts[below(6, &seed)]);
    }
    sample_store(&it);
    return it;
}

number *expected_product(const matrix *it, tenon_sparse_form form, const sample *y, number alpha,
                         const sample *values, const sample *x, number beta)
{
    const bool transposes = form == TENON_SPARSE_TRANSPOSED || form == TENON_SPARSE_ADJOINT;
    const bool conjugates = form == TENON_SPARSE_CONJUGATED || form == TENON_SPARSE_ADJOINT;
    number *sums = zeroed(y->buffer.count, sizeof *sums);
    for (int64_t row = 0; row < it->rows; ++row) {
        for (int64_t k = it->offsets[row]; k < it->offsets[row + 1]; ++k) {
            const number entry = conjugates ? conjl(values->values[k]) : values->values[k];
            if (transposes)
                sums[it->indices[k]] += entry * x->values[row];
            else
                sums[row] += entry * x->values[it->indices[k]];
        }
    }
    for (int64_t i = 0; i < y->buffer.count; ++i)
        sums[i] = alpha * sums[i] + beta * y->values[i];
    return sums;
}

void assert_holds(const char *what, sample *found, const number *expected)
{
    sample_fetch(found);
    for (int64_t i = 0; i < found->buffer.count; ++i)
        assert_exactly(what, found->buffer.type, found->values[i], expected[i]);
}
