/* Launching, for callers inside the core. */
#ifndef CORE_LAUNCH_LAUNCH_H
#define CORE_LAUNCH_LAUNCH_H

#include "module/bind.h"

/* tenon_launch, for a kernel that is on the stream's physical device. */
tenon_status launch_kernel(struct stream *stream, struct kernel *kernel, tenon_range range,
                           const tenon_arg *args, size_t arg_count);

/* The same for one of the launches that carry out a fill. `fill` lets a graph change the value
 * later. */
tenon_status launch_fill(struct stream *stream, struct kernel *kernel, tenon_range range,
                         const tenon_arg *args, size_t arg_count, const struct fill_part *fill);

/* Sets the grid of a plain entry from `info->range`. */
void launch_choose_geometry(const struct kernel *kernel, tenon_launch_info *info);

#endif
