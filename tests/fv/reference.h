/* The scheme as a scalar loop over faces, in double. It shares no code with the kernels. */
#ifndef TESTS_FV_REFERENCE_H
#define TESTS_FV_REFERENCE_H

#include <tenon/fv.h>

enum {
    MOST_VARIABLES = 16
};

/* The functions of fv/kernel.h, told the numbers of axes, unknowns and variables. A null one is a
 * term that the system lacks. */
typedef void face_term(int, int, int, const double *q, const double *jump, const double *x,
                       double t, int direction, double *result);
typedef struct physics {
    double (*eigenvalue)(int, int, int, const double *q, const double *x, double t, int direction);
    void (*flux)(int, int, int, const double *q, const double *x, double t, int direction,
                 double *flux);
    void (*source)(int, int, int, const double *q, const double *x, double t, double *source);
    face_term *product, *damped_jump;
} physics;

/* The system of mixed.tn.c, with these terms. */
physics physics_mixed(uint32_t terms);
extern const physics physics_euler, physics_shallow_water;

int64_t reference_cells(const tenon_fv_info *shape, int halo);

/* Steps one patch in AoS, and gives its largest speed. */
double reference_step(const tenon_fv_info *shape, const physics *system,
                      const tenon_fv_patch *patch, const double *input, double *output);

#endif
