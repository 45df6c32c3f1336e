/* The kinds of matrix that the sparse suite times. */
#include "sparse.h"

#include <math.h>
#include <stdlib.h>

typedef struct builder {
    sparse_pattern made;
    int32_t row;  /* that is being filled */
    int32_t side; /* of the grid, for a kind that has one */
    int64_t draws;
} builder;

typedef struct kind {
    const char *name;
    double row_length; /* on the mean */
    void (*fill_row)(builder *self, const struct kind *it);
    /* For a grid. A point is joined to neighbours that lie a step away along at most `reach` axes.
     * With a `dropout`, each of those links is missing with that chance. */
    int dimensions, reach, unknowns;
    double dropout;
} kind;

/* In [0, 1). */
static double draw(builder *self)
{
    return (bench_random(9, self->draws++) + 1) / 2;
}

static void add(builder *self, int64_t column)
{
    self->made.indices[self->made.entries++] = (int32_t)column;
}

static void fill_grid_row(builder *self, const kind *it)
{
    const int32_t n = self->side, point = self->row / it->unknowns;
    const int32_t layers = it->dimensions == 3 ? n : 1;
    const int32_t i = point % n, j = point / n % n, k = point / n / n;
    for (int dk = -(k > 0); dk <= (k < layers - 1); ++dk) {
        for (int dj = -(j > 0); dj <= (j < n - 1); ++dj) {
            for (int di = -(i > 0); di <= (i < n - 1); ++di) {
                const int steps = abs(di) + abs(dj) + abs(dk);
                if (steps > it->reach || (it->dropout > 0 && steps > 0 && draw(self) < it->dropout))
                    continue;
                for (int u = 0; u < it->unknowns; ++u)
                    add(self, (int64_t)(point + di + n * (dj + n * dk)) * it->unknowns + u);
            }
        }
    }
}

/* One random column from each of `count` equal parts of the row. */
static void add_scattered(builder *self, int64_t count)
{
    const int64_t rows = self->made.rows, parts = count < rows ? count : rows;
    for (int64_t part = 0; part < parts; ++part) {
        const int64_t begin = part * rows / parts, end = (part + 1) * rows / parts;
        add(self, begin + (int64_t)(draw(self) * (double)(end - begin)));
    }
}

/* A Pareto law of exponent 1.2, as the degrees of web and social graphs have, moved down so that a
 * third of the rows are empty. The fractions step by the golden ratio, which keeps the total near
 * its mean at every size. */
static void fill_power_law_row(builder *self, const kind *it)
{
    const double fraction = fmod((self->row + 1) * 0.6180339887498949, 1);
    add_scattered(self, (int64_t)(it->row_length / 4.4 * (pow(fraction, -1 / 1.2) - 1)));
}

/* A tridiagonal matrix with four full rows, as constraints give. */
static void fill_bordered_row(builder *self, const kind *it)
{
    (void)it;
    const int32_t rows = self->made.rows, row = self->row;
    const bool is_dense = row % (rows / 4) == rows / 4 - 1;
    const int32_t first = is_dense || row == 0 ? 0 : row - 1;
    const int32_t end = is_dense || row == rows - 1 ? rows : row + 2;
    for (int32_t column = first; column < end; ++column)
        add(self, column);
}

static void fill_scattered_row(builder *self, const kind *it)
{
    add_scattered(self, (int64_t)it->row_length);
}

static const kind kinds[SPARSE_KINDS] = {
    {"stencil5", 5, fill_grid_row, 2, 1, 1, 0},
    {"stencil7", 7, fill_grid_row, 3, 1, 1, 0},
    {"stencil27", 27, fill_grid_row, 3, 3, 1, 0},
    /* Finite elements: trilinear bricks with three unknowns a node, and the uneven rows of a
     * tetrahedral mesh whose nodes are in a good order. */
    {"elasticity", 81, fill_grid_row, 3, 3, 3, 0},
    {"tetrahedra", 15, fill_grid_row, 3, 3, 1, 12.0 / 26},
    {"power-law", 11, .fill_row = fill_power_law_row},
    {"dense-rows", 7, .fill_row = fill_bordered_row},
    {"scattered", 16, .fill_row = fill_scattered_row},
};

const char *sparse_kind_name(int which)
{
    return kinds[which].name;
}

sparse_pattern sparse_pattern_make(int which, int64_t size)
{
    const kind *it = &kinds[which];
    builder self = {.made.rows = (int32_t)((double)size / it->row_length)};
    if (it->dimensions > 0) {
        self.side =
            (int32_t)lround(pow((double)self.made.rows / it->unknowns, 1.0 / it->dimensions));
        self.made.rows =
            self.side * self.side * (it->dimensions == 3 ? self.side : 1) * it->unknowns;
    }
    const size_t rows = (size_t)self.made.rows;
    self.made.offsets = bench_allocate((rows + 1) * sizeof(int32_t));
    self.made.indices = bench_allocate((2 * (size_t)size + rows) * sizeof(int32_t));
    self.made.offsets[0] = 0;
    for (; self.row < self.made.rows; ++self.row) {
        it->fill_row(&self, it);
        bench_verify(self.made.entries < 2 * size, "a %s matrix has too many entries", it->name);
        self.made.offsets[self.row + 1] = self.made.entries;
    }
    return self.made;
}
