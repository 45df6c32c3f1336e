#include "pattern.h"

#include "../vec/checks.h"

#include <inttypes.h>

tenon_status host_allocate(const char *what, uint64_t count, size_t element_bytes, void **memory)
{
    *memory = count < PTRDIFF_MAX / element_bytes ? calloc(count + 1, element_bytes) : NULL;
    if (*memory)
        return TENON_OK;
    return TENON_FAIL(TENON_ERROR_OUT_OF_MEMORY, "the host has no memory for %s, of %.0f bytes",
                      what, (double)count * (double)element_bytes);
}

static tenon_status list_allocate(index_list *list, const char *what, uint64_t count, bool is_wide)
{
    list->is_wide = is_wide;
    return host_allocate(what, count, is_wide ? sizeof(int64_t) : sizeof(int32_t), &list->elements);
}

static void list_set(index_list list, int64_t k, int64_t value)
{
    if (list.is_wide)
        ((int64_t *)list.elements)[k] = value;
    else
        ((int32_t *)list.elements)[k] = (int32_t)value;
}

static tenon_status list_fetch(index_list *list, tenon_stream *stream, const char *name,
                               tenon_buffer from)
{
    tenon_status status =
        list_allocate(list, "a copy", (uint64_t)from.count, from.type == TENON_I64);
    if (status == TENON_OK)
        status = tenon_download(stream, list->elements, from,
                                (size_t)from.count * tenon_type_size(from.type));
    return status == TENON_OK ? status
                              : TENON_FAIL(status, "operand %s: %s", name, tenon_last_error());
}

#define IN_ROW "operand %s (\"%s\"): row %" PRId64

static tenon_status check_offsets(const pattern *self, const char *label)
{
    int64_t begin = index_at(self->offsets, 0);
    if (begin != 0)
        return REFUSE(IN_ROW " begins at entry %" PRId64
                             ", not 0; offsets and columns count from 0",
                      "offsets", label, (int64_t)0, begin);
    for (int64_t row = 0; row < self->rows; ++row) {
        const int64_t end = index_at(self->offsets, row + 1);
        if (end < begin)
            return REFUSE(IN_ROW " ends at %" PRId64 ", before it begins at %" PRId64, "offsets",
                          label, row, end, begin);
        if (end > self->entries || (row == self->rows - 1 && end < self->entries))
            return REFUSE(IN_ROW " ends at %" PRId64 ", and operand indices has %" PRId64
                                 " elements",
                          "offsets", label, row, end, self->entries);
        begin = end;
    }
    if (begin != self->entries)
        return REFUSE("operand indices has %" PRId64 " elements, and the matrix has no rows",
                      self->entries);
    return TENON_OK;
}

static tenon_status check_columns(const pattern *self, const char *label)
{
    for (int64_t k = 0; k < self->entries; ++k) {
        const int64_t column = index_at(self->indices, k);
        if (column >= 0 && column < self->columns)
            continue;
        int64_t row = 0;
        while (index_at(self->offsets, row + 1) <= k)
            ++row;
        return REFUSE(IN_ROW " has the column %" PRId64 " at element %" PRId64
                             ", and the matrix has %" PRId64 " columns",
                      "indices", label, row, column, k, self->columns);
    }
    return TENON_OK;
}

tenon_status pattern_fetch(pattern *self, tenon_stream *stream, int64_t rows, int64_t columns,
                           tenon_buffer offsets, tenon_buffer indices)
{
    if (rows < 0 || columns < 0)
        return REFUSE("a matrix cannot have %" PRId64 " rows and %" PRId64 " columns", rows,
                      columns);
    TRY(check_indices((named_buffer){"offsets", &offsets}));
    TRY(check_indices((named_buffer){"indices", &indices}));
    if (offsets.count - 1 != rows)
        return REFUSE("operand offsets (\"%s\") has %" PRId64
                      " elements, and needs one more than the %" PRId64 " rows",
                      tenon_buffer_label(offsets), offsets.count, rows);
    *self = (pattern){.rows = rows, .columns = columns, .entries = indices.count};
    TRY(list_fetch(&self->offsets, stream, "offsets", offsets));
    TRY(check_offsets(self, tenon_buffer_label(offsets)));
    TRY(list_fetch(&self->indices, stream, "indices", indices));
    return check_columns(self, tenon_buffer_label(indices));
}

/* A counting sort by column. Element c + 2 of the offsets first counts column c. Summed, element
 * c + 1 is where that column's next entry goes, and so it ends as the start of column c + 1. */
tenon_status pattern_transpose(const pattern *self, pattern *transpose)
{
    const char *const what = "the transposed pattern";
    const uint64_t entries = (uint64_t)self->entries;
    *transpose = (pattern){.rows = self->columns, .columns = self->rows, .entries = self->entries};
    TRY(list_allocate(&transpose->offsets, what, (uint64_t)self->columns + 2, true));
    TRY(list_allocate(&transpose->indices, what, entries, self->rows > INT32_MAX));
    TRY(list_allocate(&transpose->positions, what, entries, entries > INT32_MAX));
    int64_t *offsets = transpose->offsets.elements;
    for (int64_t k = 0; k < self->entries; ++k)
        ++offsets[index_at(self->indices, k) + 2];
    for (int64_t column = 0; column < self->columns; ++column)
        offsets[column + 2] += offsets[column + 1];
    for (int64_t row = 0, k = 0; row < self->rows; ++row) {
        for (const int64_t end = index_at(self->offsets, row + 1); k < end; ++k) {
            const int64_t place = offsets[index_at(self->indices, k) + 1]++;
            list_set(transpose->indices, place, row);
            list_set(transpose->positions, place, k);
        }
    }
    return TENON_OK;
}

void pattern_free(pattern *self)
{
    free(self->offsets.elements);
    free(self->indices.elements);
    free(self->positions.elements);
}
