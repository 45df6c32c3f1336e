#include <tenon/kernel.h>
#include <tenon/kernel/array.h>

TN_KERNEL(difference, (tn_layout box, TN_GLOBAL const float *u, TN_GLOBAL float *slope))
{
    TN_FOR_2D(row, cell, box.extent[0], box.extent[1]) {
        const int64_t r = box.lower[0] + row, i = box.lower[1] + cell;
        slope[tn_at(box, r, i)] = u[tn_at(box, r, i + 1)] - u[tn_at(box, r, i - 1)];
    }
}
