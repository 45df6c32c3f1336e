/* Stepping patches that live on the host. They travel in chunks through a few stages, each with a
 * stream of its own, so that gathering, uploading, computing and downloading all overlap. */
#ifndef FV_PIPELINE_H
#define FV_PIPELINE_H

#include "specialisation.h"

/* tenon_fv_step_host. */
tenon_status pipeline_step(tenon_fv fv, tenon_fv_method method, tenon_fv_host_patch *patches,
                           int64_t count);

/* Destroys the pipelines that earlier calls left for reuse. */
tenon_status pipelines_release(specialisation *self);

#endif
