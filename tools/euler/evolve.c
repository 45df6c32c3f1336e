#include "evolve.h"

#include "progress.h"

#include <math.h>

static tenon_status explain_speed(const solver *self, double time, double speed)
{
    field state;
    tenon_status status = solver_read(self, time, &state);
    if (!status && ranks_is_first())
        status = field_check(&state);
    free(state.values);
    return status ? status : REFUSE("the largest wave speed is %g at time %.9g", speed, time);
}

static tenon_status run_steps(solver *self, const options *chosen, progress *shown)
{
    double time = 0, time_step = 0, speed;
    TRY(solver_step(self, time, time_step, &speed));
    while (isfinite(speed) && speed > 0 && time < chosen->end_time) {
        /* The waves of all axes leave a cell in the same step, so they share the CFL number. A
         * maximum is exact, so the step does not depend on how the patches are divided. */
        time_step = chosen->cfl * self->mesh.width / (self->mesh.axes * speed);
        if (chosen->end_time + time_step == chosen->end_time)
            return REFUSE("at time %.9g a wave speed of %g allows steps of %g, which would never "
                          "reach time %g",
                          time, speed, time_step, chosen->end_time);
        const double next = fmin(time + time_step, chosen->end_time);
        TRY(solver_step(self, time, next - time, &speed));
        time = next;
        progress_note_step(shown, time, time_step);
    }
    return isfinite(speed) && speed > 0 ? TENON_OK : explain_speed(self, time, speed);
}

tenon_status evolve(solver *self, const options *chosen)
{
    progress shown =
        progress_begin(chosen->is_quiet || !ranks_is_first(), tenon_device_describe(self->device),
                       &self->mesh, chosen->end_time);
    const tenon_status status = run_steps(self, chosen, &shown);
    progress_end(&shown);
    return status;
}
