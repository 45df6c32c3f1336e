/* The progress line, on standard error. A terminal sees it rewritten; a log gets one a tenth. */
#ifndef EULER_PROGRESS_H
#define EULER_PROGRESS_H

#include "grid.h"

#include <tenon/tenon.h>

typedef struct progress {
    bool is_quiet, is_terminal;
    double cells, end_time;
    int64_t steps;
    double started, shown_at; /* by the clock */
    int tenths_shown;
} progress;

progress progress_begin(bool is_quiet, const tenon_device_info *device, const grid *mesh,
                        double end_time);
void progress_note_step(progress *self, double time, double time_step);
void progress_end(const progress *self);

#endif
