/* Molecular dynamics by the leapfrog method, with cell lists that a sort and a scan rebuild in
 * every step. It checks that the energy is conserved, and that the lists miss no pair. */
#include "atoms.h"

#include <tenon/algo.h>

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum {
    SIDE = 9,
    ATOMS = SIDE * SIDE * SIDE,
    CELLS = 4,     /* along an edge */
    CELL_BITS = 6, /* in a cell's number */
    STEPS = 40
};

static const cube box = {10.35F, CELLS};
static const float dt = 0.004F;

typedef struct system_state {
    tenon_stream *stream;
    tenon_kernel *drift, *kick;
    tenon_buffer at, v, cell_of, atom, starts, potential, kinetic;
} system_state;

/* Sorts the atoms by cell, and finds where each cell's begin. One more bin than there are cells
 * gives the last cell its end. */
static tenon_status list_cells(tenon_stream *stream, tenon_buffer cell_of, tenon_buffer atom,
                               tenon_buffer starts)
{
    const tenon_algo_order by_cell = {.bit_count = CELL_BITS};
    TENON_TRY(tenon_algo_sort_pairs_by(stream, cell_of, atom, by_cell));
    TENON_TRY(tenon_algo_histogram(stream, starts, cell_of, TENON_ARG(0), TENON_ARG(starts.count)));
    return tenon_algo_exclusive_sum(stream, starts, starts);
}

static tenon_status record_step(const system_state *s, tenon_graph **step)
{
    const tenon_range all = tenon_items(ATOMS);
    TENON_TRY(tenon_graph_begin(s->stream));
    TENON_TRY(TENON_LAUNCH(s->stream, s->drift, all, ATOMS, TENON_STRUCT_ARG(cube, &box), dt, s->v,
                           s->at, s->cell_of, s->atom));
    TENON_TRY(list_cells(s->stream, s->cell_of, s->atom, s->starts));
    TENON_TRY(TENON_LAUNCH(s->stream, s->kick, all, ATOMS, TENON_STRUCT_ARG(cube, &box), dt,
                           s->cell_of, s->atom, s->starts, s->at, s->v, s->potential, s->kinetic));
    return tenon_graph_end(s->stream, step);
}

/* The atoms start on a cubic lattice, at a temperature of 1. */
static tenon_status prepare(tenon_device *device, system_state *s)
{
    static point lattice[ATOMS];
    for (int i = 0; i < ATOMS; ++i)
        for (int d = 0, rest = i; d < 3; ++d, rest /= SIDE)
            lattice[i].x[d] = box.edge * (float)(rest % SIDE) / SIDE;

    tenon_module *atoms;
    tenon_stream *stream = s->stream = tenon_device_stream(device);
    TENON_TRY(tenon_module_load(device, "atoms", &atoms));
    TENON_TRY(tenon_kernel_get(atoms, "drift", &s->drift));
    TENON_TRY(tenon_kernel_get(atoms, "kick", &s->kick));
    TENON_TRY(tenon_alloc(stream, "positions", TENON_STRUCT(point), ATOMS, &s->at));
    TENON_TRY(tenon_alloc(stream, "velocities", TENON_F32, 3 * ATOMS, &s->v));
    TENON_TRY(tenon_alloc(stream, "cells", TENON_I32, ATOMS, &s->cell_of));
    TENON_TRY(tenon_alloc(stream, "atoms", TENON_I32, ATOMS, &s->atom));
    TENON_TRY(tenon_alloc(stream, "starts", TENON_I32, CELLS * CELLS * CELLS + 1, &s->starts));
    TENON_TRY(tenon_alloc(stream, "potential energy", TENON_F32, 1, &s->potential));
    TENON_TRY(tenon_alloc(stream, "kinetic energy", TENON_F32, 1, &s->kinetic));
    TENON_TRY(tenon_upload(stream, s->at, lattice, sizeof lattice));
    return tenon_algo_fill_normal(stream, s->v, 1967, 0);
}

typedef struct energies {
    float potential, kinetic;
} energies;

static tenon_status advance(const system_state *s, tenon_graph *step, int steps, energies *now)
{
    for (int i = 0; i < steps; ++i)
        TENON_TRY(tenon_graph_replay(s->stream, step));
    TENON_TRY(tenon_download(s->stream, &now->potential, s->potential, sizeof(float)));
    TENON_TRY(tenon_download(s->stream, &now->kinetic, s->kinetic, sizeof(float)));
    printf("potential %9.2f + kinetic %8.2f = %9.2f\n", now->potential, now->kinetic,
           now->potential + now->kinetic);
    return TENON_OK;
}

static tenon_status simulate(energies *first, energies *last, point at[ATOMS])
{
    tenon_device *device;
    tenon_graph *step;
    system_state s;
    TENON_TRY(tenon_device_open(NULL, &device));
    TENON_TRY(prepare(device, &s));
    TENON_TRY(record_step(&s, &step));
    TENON_TRY(advance(&s, step, 1, first));
    TENON_TRY(advance(&s, step, STEPS - 1, last));
    TENON_TRY(tenon_download(s.stream, at, s.at, ATOMS * sizeof *at));
    TENON_TRY(tenon_graph_destroy(step));
    return tenon_device_close(device);
}

static double energy_of_all_pairs(const point at[ATOMS])
{
    double energy = 0;
    for (int i = 0; i < ATOMS; ++i)
        for (int j = 0; j < i; ++j) {
            point apart;
            const float squared = separation(box, at[i], at[j], &apart);
            energy += squared < CUTOFF * CUTOFF ? pair_energy(squared) : 0;
        }
    return energy;
}

int main(void)
{
    static point at[ATOMS];
    energies first, last;
    const tenon_status status = simulate(&first, &last, at);
    if (status != TENON_OK) {
        fprintf(stderr, "%s: %s\n", tenon_status_name(status), tenon_last_error());
        return EXIT_FAILURE;
    }
    const double exchanged = last.potential - first.potential;
    const double drift = exchanged + (last.kinetic - first.kinetic);
    const double missed = energy_of_all_pairs(at) - last.potential;
    printf("the energy drifted by %.3f, and a sum over all pairs differs by %.3f\n", drift, missed);
    return fabs(drift) < 0.01 * fabs(exchanged) && fabs(missed) < 0.02 ? EXIT_SUCCESS
                                                                       : EXIT_FAILURE;
}
