/* Seeded CSR patterns with their plans, and the products that plain C gives. Vectors are those of
 * vec's tests, with guard elements on both sides. */
#ifndef TESTS_SPARSE_MATRIX_H
#define TESTS_SPARSE_MATRIX_H

#include "vec/fixture.h"

#include <tenon/sparse.h>

typedef struct matrix {
    int64_t rows, columns, entries;
    int64_t *offsets, *indices;
    tenon_sparse_plan plan; /* with the transpose */
} matrix;

/* `count` rows, each with a random number of entries from `least` to `most`. */
typedef struct row_run {
    int64_t count, least, most;
} row_run;

/* The rows of the runs, which end with one of no rows. Columns are random, so they are unsorted and
 * may repeat, and about one in eight lies on the diagonal. The seed also picks the index types. */
matrix matrix_make(const row_run *runs, int64_t columns, uint64_t seed);
matrix matrix_of(int64_t rows, int64_t columns, const int64_t *offsets, const int64_t *indices);
void matrix_free(matrix *it);

/* A buffer of TENON_I32 or TENON_I64. */
tenon_buffer upload_indices(const char *label, tenon_type type, int64_t count, const int64_t *host);

/* Random whole parts from -3 to 3, without 0. Their sums are exact in any order, and a term that
 * is lost or doubled changes them. */
sample whole_sample(const char *label, tenon_type type, int64_t count, uint64_t seed);

/* y = alpha A x + beta y. The caller frees the result. */
number *expected_product(const matrix *it, tenon_sparse_form form, const sample *y, number alpha,
                         const sample *values, const sample *x, number beta);

/* Fetches the sample, and fails unless it holds these values. */
void assert_holds(const char *what, sample *found, const number *expected);

/* Each runs one file's tests, and gives the number that failed. */
int run_products(void);
int run_operands(void);
int run_plans(void);

#endif
