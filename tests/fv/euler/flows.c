/* The solver's results, against exact solutions, conservation and symmetry. */
#include "run.h"

#include <math.h>
#include <stdlib.h>

#define TUBE "x,rho,u,p"

enum {
    X,
    RHO,
    U,
    P,
    COLUMNS
};

static const double star_pressure = 0.30313, star_velocity = 0.92745;

/* Sod's exact density at x / t from the diaphragm, from the star state and the jump conditions. */
static double sod_density(double speed)
{
    const double sound = sqrt(1.4), ratio = star_pressure / 0.1;
    const double shocked = 0.125 * (6 * ratio + 1) / (ratio + 6);
    if (speed > star_velocity * shocked / (shocked - 0.125))
        return 0.125;
    if (speed > star_velocity)
        return shocked;
    const double in_fan = pow((5 - speed / sound) / 6, 5);
    return fmin(1, fmax(in_fan, pow(star_pressure, 1 / 1.4)));
}

static void sods_tube_converges_to_the_exact_solution(void **state)
{
    (void)state;
    double coarse = INFINITY;
    for (int n = 100; n <= 1600; n *= 4) {
        assert_runs("--riemann 1,0,1,0.125,0,0.1 --time 0.2 --cells %d --csv sod.csv", n);
        double *rows = read_csv("sod.csv", TUBE, n), error = 0;
        for (const double *row = rows; row < rows + n * COLUMNS; row += COLUMNS)
            error += fabs(row[RHO] - sod_density((row[X] - 0.5) / 0.2)) / n;
        /* A contact converges at order 1/2, and the rest faster. */
        assert_true(error < coarse / 2);
        coarse = error;
        if (n == 1600) {
            assert_near(rows[3 * n / 4 * COLUMNS + P], star_pressure, 1e-4);
            assert_near(rows[3 * n / 4 * COLUMNS + U], star_velocity, 1e-4);
        }
        free(rows);
    }
    assert_near(coarse, 0, 0.01);
}

/* Sums of mass, momentum along x and energy, over rows that end in rho, the velocities and p. */
static void integrate(const double *rows, int count, int axes, double *totals)
{
    totals[0] = totals[1] = totals[2] = 0;
    for (int r = 0; r < count; ++r) {
        const double *rho = rows + r * (2 * axes + 2) + axes;
        double energy = rho[axes + 1] / 0.4;
        for (int axis = 0; axis < axes; ++axis)
            energy += *rho * rho[1 + axis] * rho[1 + axis] / 2;
        totals[0] += *rho / count;
        totals[1] += *rho * rho[1] / count;
        totals[2] += energy / count;
    }
}

/* The sizes lie on each side of a patch's, and the odd ones have a cell astride the diaphragm. */
static void a_periodic_tube_of_any_size_conserves_mass_momentum_and_energy(void **state)
{
    (void)state;
    static const int sizes[] = {1, 2, 7, 16, 17, 45};
    for (size_t s = 0; s < COUNT_OF(sizes); ++s) {
        const int n = sizes[s];
        double totals[3];
        assert_runs("--riemann 1,2,3,0.5,-1,1 --boundary periodic --time 0.7 --cells %d "
                    "--dimensions %d --csv tube.csv",
                    n, n == 17 ? 3 : 2);
        double *rows = read_csv("tube.csv", TUBE, n);
        for (int i = 0; i < n; ++i)
            assert_near(rows[i * COLUMNS + X], (i + 0.5) / n, 0);
        integrate(rows, n, 1, totals);
        assert_near(totals[0], (1 + 0.5) / 2, 1e-14);
        assert_near(totals[1], (2 - 0.5) / 2, 1e-14);
        assert_near(totals[2], (9.5 + 2.75) / 2, 1e-13);
        free(rows);
    }
}

static void a_uniform_stream_leaves_through_outflow_ends_undisturbed(void **state)
{
    (void)state;
    assert_runs("--riemann 2,-3,5,2,-3,5 --cells 19 --csv tube.csv");
    double *rows = read_csv("tube.csv", TUBE, 19);
    for (int i = 0; i < 19; ++i)
        assert_near(fabs(rows[i * COLUMNS + U] + 3) + fabs(rows[i * COLUMNS + P] - 5), 0, 1e-13);
    free(rows);
}

/* For a piston at u = 1 into gas of density and pressure 1, the jump conditions give the shock a
 * speed of 0.6 + sqrt(0.36 + 1.4) into that gas, and the pressure behind it 1 more. */
static void a_wall_reflects_a_shock_of_the_exact_strength(void **state)
{
    (void)state;
    assert_runs("--riemann 1,1,1,1,1,1 --boundary wall --cells 250 --csv wall.csv");
    double *rows = read_csv("wall.csv", TUBE, 250);
    assert_near(rows[230 * COLUMNS + P], 1.6 + sqrt(1.76), 2e-3);
    assert_near(rows[230 * COLUMNS + U], 0, 2e-3);
    free(rows);
}

static void check_blast(int axes, int n, const char *options)
{
    const char *header = axes == 2 ? "x,y,rho,u,v,p" : "x,y,z,rho,u,v,w,p";
    const int count = axes == 2 ? n * n : n * n * n, columns = 2 * axes + 2;
    double start[3], end[3];
    assert_runs("--dimensions %d --cells %d --time 0 --csv start.csv", axes, n);
    assert_runs("--dimensions %d --cells %d --time 0.6 --csv end.csv %s", axes, n, options);
    double *first = read_csv("start.csv", header, count),
           *last = read_csv("end.csv", header, count);
    integrate(first, count, axes, start);
    integrate(last, count, axes, end);
    for (int total = 0; total < 3; ++total)
        assert_near(end[total], start[total], 1e-13);

    /* The wave has reached the boundary, and neither reversing the axes nor rotating them shows. */
    assert_true(last[n / 2 * n * (axes == 3 ? n + 1 : 1) * columns + columns - 1] > 0.11);
    for (int cell = 0; cell < count; ++cell) {
        const double density = last[cell * columns + axes];
        assert_near(last[(count - 1 - cell) * columns + axes], density, 1e-12);
        assert_near(last[(cell / n + cell % n * (count / n)) * columns + axes], density, 1e-12);
    }
    free(first);
    free(last);
}

static void an_enclosed_blast_conserves_all_and_stays_symmetric(void **state)
{
    (void)state;
    check_blast(2, 37, "--boundary wall");
    check_blast(2, 32, "--boundary periodic --realisation task-graph");
    check_blast(3, 11, "--boundary wall");
    check_blast(3, 12, "--boundary periodic");
}

int test_flows(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(sods_tube_converges_to_the_exact_solution),
        cmocka_unit_test(a_periodic_tube_of_any_size_conserves_mass_momentum_and_energy),
        cmocka_unit_test(a_uniform_stream_leaves_through_outflow_ends_undisturbed),
        cmocka_unit_test(a_wall_reflects_a_shock_of_the_exact_strength),
        cmocka_unit_test(an_enclosed_blast_conserves_all_and_stays_symmetric),
    };
    return cmocka_run_group_tests_name("flows", tests, NULL, NULL);
}
