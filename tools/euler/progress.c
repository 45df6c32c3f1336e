#include "progress.h"

#include <inttypes.h>
#include <stdio.h>
#include <time.h>
#include <unistd.h>

static const double seconds_between_lines = 0.1;

static double now(void)
{
    struct timespec clock;
    clock_gettime(CLOCK_MONOTONIC, &clock);
    return (double)clock.tv_sec + 1e-9 * (double)clock.tv_nsec;
}

progress progress_begin(bool is_quiet, const tenon_device_info *device, const grid *mesh,
                        double end_time)
{
    if (!is_quiet) {
        for (int axis = 0; axis < mesh->axes; ++axis)
            fprintf(stderr, "%s%" PRId64, axis > 0 ? " x " : "", mesh->cells[axis]);
        fprintf(stderr, " cells in %" PRId64 " patches, on %s (%s)\n", grid_patch_count(mesh),
                device->id, device->name);
    }
    return (progress){.is_quiet = is_quiet,
                      .is_terminal = isatty(STDERR_FILENO),
                      .cells = (double)grid_cell_count(mesh),
                      .end_time = end_time,
                      .started = now()};
}

void progress_note_step(progress *self, double time, double time_step)
{
    ++self->steps;
    const double done = time / self->end_time, clock = now();
    const bool is_due = (int)(10 * done) > self->tenths_shown ||
                        (self->is_terminal && clock - self->shown_at > seconds_between_lines);
    if (self->is_quiet || !is_due)
        return;
    self->tenths_shown = (int)(10 * done);
    self->shown_at = clock;
    fprintf(stderr, "%s%3d%%  step %-7" PRId64 " t = %-11.6g dt = %-9.3g %8.1f M cells/s%s",
            self->is_terminal ? "\r" : "", (int)(100 * done), self->steps, time, time_step,
            1e-6 * self->cells * (double)self->steps / (clock - self->started),
            self->is_terminal ? "" : "\n");
}

void progress_end(const progress *self)
{
    if (self->is_terminal && self->shown_at > 0)
        fputc('\n', stderr);
}
