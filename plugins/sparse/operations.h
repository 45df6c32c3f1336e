/* The product and the diagonal: checking their operands, and launching their kernels. */
#ifndef SPARSE_OPERATIONS_H
#define SPARSE_OPERATIONS_H

#include <tenon/sparse.h>

tenon_status run_product(tenon_module *module, tenon_stream *stream, const tenon_sparse_plan *plan,
                         tenon_sparse_form form, tenon_buffer y, const tenon_arg *alpha,
                         tenon_buffer values, tenon_buffer x, const tenon_arg *beta);

tenon_status run_diagonal(tenon_module *module, tenon_stream *stream, const tenon_sparse_plan *plan,
                          tenon_buffer y, tenon_buffer values);

#endif
