/* Plain kernels, included once for each type. One whose name begins with "vector" must have a fused
 * multiplication and addition on vectors. One that begins with "scalar" need only be right.
 *
 * All have the parameters of driver.c. x, y and out have 32 n + 256 elements, `place` has as many
 * indices below n, and m is small. A name with "inplace" also runs with x and out the same buffer.
 */

/* ---- Loops ---- */

MAP(vector_inplace_branches)
{
    TN_FOR(i, n) {
        if (x[i] < -2)
            continue;
        if (y[i] > 0)
            out[i] = a * x[i] + y[i];
        else
            out[i] = x[i] * x[i] - y[i] * a;
    }
}

/* The product is computed in another basic block than the sum, which decides whether they fuse. */
MAP(vector_inplace_guarded_sum)
{
    TN_FOR(i, n) {
        real value = a * x[i];
        if (y[i] > 0)
            value = value + (y[i] * y[i] + a) / 2;
        else if (y[i] < -1)
            value = value - 1;
        out[i] = value;
    }
}

MAP(vector_inplace_clamp)
{
    TN_FOR(i, n)
        out[i] = tn_min(tn_max(a * x[i] + y[i], (real)-3), fmax(y[i], (real)2));
}

MAP(vector_inplace_reads_its_store)
{
    TN_FOR(i, n) {
        out[i] = a * x[i] + 1;
        out[n + i] = x[i] + y[i];
    }
}

MAP(vector_many_buffers)
{
    TN_FOR(i, n) {
        real sum = 0;
        for (int k = 0; k < 12; ++k) {
            sum += a * x[k * n + i] + y[k * n + i];
            out[k * n + i] = sum;
        }
    }
}

MAP(vector_coordinates)
{
    TN_FOR(i, n)
        out[i] = (real)i * a + (i + (real)0.5) * x[i];
}

MAP(vector_gather)
{
    TN_FOR(i, n)
        out[i] = a * x[place[i]] + y[i];
}

MAP(vector_inplace_scratch)
{
    real t, pair[2];
    int k;
    TN_FOR(i, n) {
        for (k = 0; k < 2; k++)
            pair[k] = x[i] + (real)k;
        t = pair[0] * pair[1];
        out[i] = t + y[i];
    }
}

TN_FN void TYPED(load_column)(TN_GLOBAL const real *from, int64_t pitch, real *column)
{
#ifdef __clang__
#pragma unroll
#endif
    for (int k = 0; k < 20; ++k)
        column[k] = from[k * pitch];
}

real TYPED(alternate)(const real *column, real a);
real TYPED(alternate)(const real *column, real a)
{
    real sum = 0;
    for (int k = 19; k >= 0; k -= 2)
        sum += a * column[k] - column[k - 1];
    return sum;
}

MAP(vector_private_array)
{
    TN_FOR(i, n) {
        real column[20];
        TYPED(load_column)(x + i, n, column);
        out[i] = TYPED(alternate)(column, a);
    }
}

MAP(vector_box)
{
    TN_FOR_3D(i, j, k, n, m, 2) {
        const int64_t at = (k * m + j) * n + i + 1;
        out[at] = x[at] > 0 ? x[at - 1] + a * x[at + 1] : y[at + n];
    }
}

TN_FN void TYPED(fill_tile)(TN_LOCAL real *tile, TN_GLOBAL const real *from, int64_t count)
{
    TN_ITEMS(i, count)
        tile[i] = from[i] > 0 ? from[i] : 0;
}

MAP(vector_inplace_items)
{
    TN_SHARED real tile[48];
    TN_GROUPS(g, (n + 47) / 48) {
        const int64_t count = tn_min((int64_t)48, n - 48 * g);
        TYPED(fill_tile)(tile, x + 48 * g, count);
        tn_barrier();
        TN_ITEMS_2D(i, j, count, 2)
            out[j * n + 48 * g + i] = a * tile[count - 1 - i] + y[j];
    }
}

MAP(vector_guarded_interior)
{
    TN_FOR_2D(i, j, n, m + 2) {
        const int64_t at = j * n + i;
        if (i > 2 && 2 * i <= n + 40 && j > 0 && y[at] < 3)
            out[at] = a * x[at - 1] + x[at - n];
    }
}

MAP(vector_guarded_items)
{
    TN_GROUPS(g, (n + 39) / 40) {
        TN_ITEMS(i, 40) {
            const int64_t at = 40 * g + i;
            if (at >= n || n - at > 100)
                continue;
            out[at] = x[at] * y[0] + a;
        }
    }
}

/* ---- Inner loops that are interchanged ---- */

typedef struct TYPED(point) {
    real x, y;
} TYPED(point);

MAP(vector_all_pairs)
{
    TN_FOR(i, n) {
        const TYPED(point) here = {x[i], y[i]};
        TYPED(point) force = {0, 0};
        for (int64_t j = 0; j < n; ++j) {
            const real dx = x[j] - a * here.x, dy = y[j] - here.y;
            if (dx == 0)
                continue;
            force.x += dx * dy;
            force.y += dy * a;
        }
        out[i] = force.x;
        out[n + i] = force.y;
    }
}

MAP(vector_convolution)
{
    TN_FOR_2D(i, j, n, 2) {
        const int64_t at = j * n + i;
        TN_GLOBAL const real *corner = x + at;
        real sum = 0, row;
        for (int64_t v = 0; v < m; ++v) {
            row = 0;
            for (int64_t u = 0; u <= v; u++)
                row += y[v * m + u] * corner[v * n + u];
            sum += row;
        }
        out[at] = sum;
    }
}

/* ---- Reductions ---- */

REDUCTION(vector_dot)
{
    real sum = 0;
    TN_FOR(i, n)
        sum += x[i] * y[i];
    tn_reduce_sum(result, sum);
}

REDUCTION(vector_maximum)
{
    real largest = -INFINITY;
    TN_FOR(i, n)
        largest = tn_max(largest, a * x[i] + y[i]);
    tn_reduce_max(result, largest);
}

REDUCTION(vector_minimum_of_box)
{
    real least;
    least = INFINITY;
    TN_FOR_2D(i, j, n, m)
        least = tn_min(a * x[j * n + i] + y[i], least);
    tn_reduce_min(result, least);
}

REDUCTION(vector_inplace_several_sums)
{
    real above = 0, below = 0, step;
    TN_FOR(i, n) {
        step = x[i];
        out[i] = y[i] * y[i] + 1;
        if (step == 0)
            continue;
        if (step > 0)
            above += step * y[i];
        else
            below += step * a;
    }
    const real difference = above - below;
    tn_reduce_sum(result, 2 * difference);
}

REDUCTION(vector_compensated_sum)
{
    real sum = 0, lost = 0;
    TN_FOR(i, n) {
        const real term = x[i] * y[i] - lost, next = sum + term;
        lost = (next - sum) - term;
        sum = next;
    }
    tn_reduce_sum(result, sum);
}

REDUCTION(vector_complex_dot)
{
    COMPLEX sum = {0, 0};
    TN_FOR(i, n) {
        const COMPLEX u = {x[2 * i], x[2 * i + 1]}, v = {y[2 * i], y[2 * i + 1]};
        sum = tn_add(sum, tn_mul(tn_conj(u), v));
    }
    TN_REDUCE(result, sum, tn_add)
        tn_result_set(result, sum.re + 3 * sum.im);
}

typedef struct TYPED(peak) {
    real height;
    int64_t at;
} TYPED(peak);

TN_FN TYPED(peak) TYPED(higher)(TYPED(peak) p, TYPED(peak) q)
{
    return q.height > p.height || (q.height == p.height && q.at < p.at) ? q : p;
}

REDUCTION(vector_place_of_maximum)
{
    real height = -INFINITY;
    int64_t at = INT32_MAX;
    TN_FOR(i, n) {
        const real here = a * x[i] + y[i];
        if (here > height) {
            height = here;
            at = i;
        }
    }
    TYPED(peak) best = {height, at};
    TN_REDUCE(result, best, TYPED(higher))
        tn_result_set(result, (real)best.at);
}

typedef struct TYPED(moments) {
    real of[3];
} TYPED(moments);

TN_FN TYPED(moments) TYPED(add_moments)(TYPED(moments) p, TYPED(moments) q)
{
    for (int k = 0; k < 3; ++k)
        p.of[k] += q.of[k];
    return p;
}

TN_FN void TYPED(observe)(TYPED(moments) * all, real value)
{
    all->of[0] += 1;
    all->of[1] += value;
    all->of[2] += value * value;
}

REDUCTION(vector_moments)
{
    TYPED(moments) all = {{0, 0, 0}};
    TN_FOR(i, n)
        TYPED(observe)(&all, x[i]);
    TN_REDUCE(result, all, TYPED(add_moments))
        tn_result_set(result, all.of[0] + 2 * all.of[1] + 3 * all.of[2]);
}

REDUCTION(vector_sum_over_groups)
{
    real sum = 0;
    TN_GROUPS(g, m) {
        TN_ITEMS(i, n)
            sum += x[g * n + i] * y[i];
    }
    TN_FOR(i, n)
        sum += a;
    tn_reduce_sum(result, sum);
}

REDUCTION(vector_energy)
{
    real energy = 0;
    TN_FOR(i, n) {
        for (int64_t k = 0; k < m; ++k)
            energy += x[i] * y[k * n + i];
    }
    tn_reduce_sum(result, energy);
}

/* ---- What a shape could break ---- */

/* The indices that pass these tests are not consecutive. */
MAP(scalar_guards_with_gaps)
{
    TN_FOR(i, n) {
        const int8_t narrow = (int8_t)(5 * i);
        if (narrow < n - 20)
            out[i] = x[i];
    }
    TN_FOR(i, n) {
        if (i < 3 || i > 9)
            out[n + i] = x[i];
    }
    TN_FOR(i, n) {
        if (i > 3 && i < 9)
            continue;
        out[2 * n + i] = x[i];
    }
    TN_FOR(i, n) {
        if ((i - 8) * (i - 8) > 4)
            out[3 * n + i] = x[i];
    }
}

MAP(scalar_single_indices)
{
    TN_GROUPS(g, m) {
        TN_ITEMS(i, n)
            if (2 * i == n - g)
                out[g] = (real)i;
        TN_ITEMS(i, n) {
            if (n - i != 7 * g)
                continue;
            out[m + g] = (real)i;
        }
    }
}

TN_FN int TYPED(whole_part)(real value)
{
    return value;
}

TN_FN real TYPED(sign_of)(long whole)
{
    return copysign((real)1, (real)whole);
}

/* An integer has no negative zero, whichever way it was made. */
MAP(scalar_truncations)
{
    TN_FOR(i, n) {
        const real small = x[i] == x[i] ? x[i] / 8 : 0;
        const int declared = small;
        const struct {
            real unused;
            int64_t whole;
        } listed = {0, small};
        short assigned;
        assigned = small;
        out[i] = TYPED(sign_of)((int)small) + TYPED(sign_of)(declared) + TYPED(sign_of)(assigned) +
                 TYPED(sign_of)(listed.whole) + TYPED(sign_of)(TYPED(whole_part)(small)) +
                 TYPED(sign_of)(small) + TYPED(sign_of)(lround(small / 2));
    }
}

MAP(scalar_inplace_copy)
{
    TN_FOR(i, n)
        out[i] = x[i];
}

/* Only the first is a copy of consecutive bytes. */
MAP(scalar_copies)
{
    TN_FOR(i, n) {
        out[m + i] = x[i + 2 * m];
    }
    TN_FOR(i, n)
        out[2 * n + m + i] = x[n - i];
    TN_FOR(i, n)
        out[4 * n + m + i] = place[i];
    TN_FOR(i, n)
        out[6 * n + m + i] = x[i + i];
}

MAP(scalar_shared_counter)
{
    TN_FOR(i, n)
        tn_atomic_add(&out[place[i] % 3], (real)(x[i] > 0));
}

MAP(scalar_histogram)
{
    TN_SHARED int32_t counts[4];
    TN_GROUPS(g, m) {
        TN_ITEMS(bin, 4)
            counts[bin] = 0;
        tn_barrier();
        TN_ITEMS(i, n)
            tn_atomic_add(&counts[place[g * n + i] % 4], 2);
        tn_barrier();
        TN_ITEMS(bin, 4)
            out[4 * g + bin] = (real)counts[bin];
    }
}

MAP(scalar_private_lookup)
{
    real outer[4];
    TN_FOR(i, n) {
        real inner[4] = {x[i], y[i], a, x[i] + y[i]};
        for (int k = 0; k < 4; ++k)
            outer[k] = inner[3 - k];
        outer[place[i] & 3] += 1;
        out[i] = inner[place[n + i] & 3] + outer[place[2 * n + i] & 3];
    }
}

/* Each loop is too long to be worth unrolling, but only that makes its subscripts constant. */
MAP(scalar_counter_as_subscript)
{
    TN_FOR(i, n) {
        real sum = 0;
        for (int k = 0; k < 32; ++k) {
            const real pair[2] = {x[i], y[i]};
            sum += pair[k & 1] * x[i + k] + y[i + k];
        }
        out[i] = sum;
    }
}

MAP(scalar_counter_as_offset)
{
    TN_FOR(i, n) {
        real sums[2] = {0, 0};
        for (int k = 0; k < 32; ++k)
            *(sums + (k & 1)) += a * x[i + k] + y[i + k];
        out[i] = sums[0] - sums[1];
    }
}

MAP(scalar_subscript_before_break)
{
    TN_FOR(i, n) {
        real values[3] = {x[i], x[n + i], x[2 * n + i]};
        for (int k = 0; k < 3; ++k) {
            if (y[k * n + i] > 0) {
                values[k] = 9;
                break;
            }
        }
        out[i] = values[0] + 2 * values[1] + 3 * values[2];
    }
}

TN_FN real TYPED(first_chosen)(const real *values, TN_GLOBAL const real *choices, int64_t stride)
{
    for (int k = 0; k < 3; ++k) {
        if (choices[k * stride] > 0)
            return values[k];
    }
    return 0;
}

MAP(scalar_subscript_in_return)
{
    TN_FOR(i, n) {
        const real values[3] = {x[i], x[n + i], x[2 * n + i]};
        out[i] = TYPED(first_chosen)(values, y + i, n);
    }
}

MAP(scalar_choice_of_subscripts)
{
    TN_FOR(i, n) {
        real values[5], sum = 0;
        for (int k = 0; k < 5; ++k)
            values[k] = x[k * n + i];
        for (int k = 0; k < 4; ++k)
            sum += y[i] > 0 ? values[k] : values[k + 1];
        out[i] = sum;
    }
}

/* In place, the second load must see the first store. */
MAP(scalar_inplace_pairs)
{
    TN_FOR(i, n) {
        const real second = x[2 * i + 1];
        out[2 * i] = second + 1;
        out[2 * i + 1] = x[2 * i] * 2;
    }
}

MAP(scalar_ragged_rows)
{
    TN_FOR(i, n) {
        real sum = 0;
        for (int k = 0; k < place[i] % 5; ++k)
            sum += x[k * n + i];
        for (int k = 0; k < m; ++k) {
            if (y[k * n + i] > 2)
                break;
            sum += 1;
        }
        out[i] = sum;
    }
}

/* Each group's sum is its thread's own, and no lane's. */
REDUCTION(scalar_sum_of_group_sums)
{
    real total = 0;
    TN_GROUPS(g, m) {
        real part = 0;
        TN_ITEMS(i, n)
            part += x[g * n + i];
        total += part;
    }
    tn_reduce_sum(result, total);
}

REDUCTION(scalar_sum_through_pointer)
{
    real sum = 0;
    real *const total = &sum;
    TN_FOR(i, n) {
        sum += x[i];
        *total += y[i];
    }
    tn_reduce_sum(result, sum);
}

REDUCTION(scalar_private_bins)
{
    real bins[4] = {0, 0, 0, 0};
    TN_FOR(i, n)
        bins[place[i] & 3] += x[i];
    tn_reduce_sum(result, bins[0] + 2 * bins[3]);
}
