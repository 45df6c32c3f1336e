/* The shipped systems against what their equations are known to do, on the periodic unit square. */
#include "suite.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum {
    EDGE = 8,
    PADDED = EDGE + 2,
    MOST_PATCHES = 256
};

typedef struct square {
    tenon_fv fv;
    int n, variables;
    double *values; /* AoS */
} square;

typedef void initial_state(double x, double y, double *q);

static double *cell_of(const square *it, int i, int j)
{
    return it->values + ((j + it->n) % it->n * it->n + (i + it->n) % it->n) * it->variables;
}

static square square_make(tenon_fv fv, int n, initial_state *initial)
{
    const int variables = tenon_fv_describe(fv)->unknowns + tenon_fv_describe(fv)->auxiliaries;
    const square it = {fv, n, variables, calloc((size_t)n * n * variables, sizeof(double))};
    assert_non_null(it.values);
    for (int c = 0; c < n * n; ++c) {
        const int i = c % n, j = c / n;
        initial((i + 0.5) / n, (j + 0.5) / n, cell_of(&it, i, j));
    }
    return it;
}

typedef struct storage {
    double input[PADDED * PADDED * 4], output[EDGE * EDGE * 4];
} storage;

static void square_step(const square *it, double time, double time_step)
{
    const int across = it->n / EDGE, count = across * across;
    const size_t cell_bytes = (size_t)it->variables * sizeof(double);
    static storage arrays[MOST_PATCHES];
    static tenon_fv_host_patch patches[MOST_PATCHES];
    assert_true(count <= MOST_PATCHES);
    for (int p = 0; p < count; ++p) {
        const int i = p % across * EDGE, j = p / across * EDGE;
        const tenon_fv_patch patch = {{(i + EDGE / 2.0) / it->n, (j + EDGE / 2.0) / it->n},
                                      {1.0 / across, 1.0 / across},
                                      time,
                                      time_step};
        for (int c = 0; c < PADDED * PADDED; ++c)
            memcpy(arrays[p].input + c * it->variables,
                   cell_of(it, i + c % PADDED - 1, j + c / PADDED - 1), cell_bytes);
        patches[p] = (tenon_fv_host_patch){patch,
                                           arrays[p].input,
                                           arrays[p].output,
                                           PADDED * PADDED * cell_bytes,
                                           EDGE * EDGE * cell_bytes,
                                           0};
    }
    assert_ok(
        tenon_fv_step_host(it->fv, (tenon_fv_method){.layout = TENON_FV_AOS}, patches, count));
    for (int p = 0; p < count; ++p) {
        for (int c = 0; c < EDGE * EDGE; ++c)
            memcpy(cell_of(it, p % across * EDGE + c % EDGE, p / across * EDGE + c / EDGE),
                   arrays[p].output + c * it->variables, cell_bytes);
    }
}

static void wave(double x, double y, double *q)
{
    q[0] = sin(2 * M_PI * x) * cos(2 * M_PI * y);
}

/* With velocity (1, -2 t), supply 3 and decay 2, the wave is carried, fades, and rides on a level
 * that approaches 3/2. */
static double advection_error(tenon_fv fv, int n)
{
    const double end = 0.25, fading = exp(-2 * end);
    const square it = square_make(fv, n, wave);
    const int steps = n / 2;
    for (int step = 0; step < steps; ++step)
        square_step(&it, end * step / steps, end / steps);
    double error = 0;
    for (int c = 0; c < n * n; ++c) {
        const int i = c % n, j = c / n;
        double carried;
        wave((i + 0.5) / n - end, (j + 0.5) / n + end * end, &carried);
        error += fabs(*cell_of(&it, i, j) - (carried * fading + 1.5 * (1 - fading))) / (n * n);
    }
    free(it.values);
    return error;
}

static void smooth_advection_converges_at_first_order(void **state)
{
    (void)state;
    const tenon_fv fv =
        compiled("#include <tenon/fv/advection.h>", "TN_FV_DIMENSIONS=2", "TN_FV_CELLS=8",
                 "TN_FV_VELOCITY_Y=-2*t", "TN_FV_SUPPLY=3", "TN_FV_DECAY=2");
    double coarse = advection_error(fv, 32);
    for (int n = 64; n <= 128; n *= 2) {
        const double fine = advection_error(fv, n), order = log2(coarse / fine);
        if (!(fabs(order - 1) < 0.1))
            fail_msg("the errors %g and %g give order %g", coarse, fine, order);
        coarse = fine;
    }
    assert_ok(tenon_fv_destroy(fv));
}

static tenon_fv water;

static int compile_water(void **state)
{
    (void)state;
    water = compiled("#include <tenon/fv/shallow_water.h>", "TN_FV_CELLS=8");
    return 0;
}

static int destroy_water(void **state)
{
    (void)state;
    return tenon_fv_destroy(water);
}

static void shallow_water_agrees_with_its_textbook_form(void **state)
{
    (void)state;
    trial it = trial_make(water, &physics_shallow_water, TENON_FV_AOS, 9, 1);
    assert_true(trial_on_device(&it, stream, (tenon_fv_method){.layout = TENON_FV_AOS}));
    trial_free(&it);
}

/* The bed has hills and a cliff. */
static void lake(double x, double y, double *q)
{
    q[3] = 0.3 * sin(2 * M_PI * x) * sin(4 * M_PI * y) + (x + y > 0.9 ? 0.5 : 0);
    q[0] = 1.1 - q[3];
}

static void a_lake_at_rest_stays_at_rest(void **state)
{
    (void)state;
    const square it = square_make(water, 32, lake), start = square_make(water, 32, lake);
    for (int step = 0; step < 200; ++step)
        square_step(&it, 0, 0.1 / 32);
    for (int i = 0; i < 32 * 32 * 4; ++i) {
        if (!(fabs(it.values[i] - start.values[i]) <= (i % 4 == 3 ? 0 : 1e-14)))
            fail_msg("value %d went from %.17g to %.17g", i, start.values[i], it.values[i]);
    }
    free(it.values);
    free(start.values);
}

int test_solutions(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(smooth_advection_converges_at_first_order),
        cmocka_unit_test(shallow_water_agrees_with_its_textbook_form),
        cmocka_unit_test(a_lake_at_rest_stays_at_rest),
    };
    return cmocka_run_group_tests_name("solutions", tests, compile_water, destroy_water);
}
