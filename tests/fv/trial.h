/* Random patches, with what the reference makes of them. The checks return a verdict and do not
 * assert, so that any thread may call them; a false one has printed its reason. */
#ifndef TESTS_FV_TRIAL_H
#define TESTS_FV_TRIAL_H

#include "reference.h"
#include "support/support.h"

typedef struct trial {
    tenon_fv fv;
    const tenon_fv_info *info;
    uint32_t layout;
    int64_t count;
    tenon_fv_patch *patches;
    /* In `layout`. Whatever the scheme must not read is NaN. */
    double *inputs, *outputs, *speeds;
} trial;

trial trial_make(tenon_fv fv, const physics *system, uint32_t layout, int64_t count, uint64_t seed);
void trial_free(trial *it);

/* Buffers for the trial. Each is a slice between guard zones, and all but the inputs hold a mark.
 */
typedef struct placed {
    tenon_fv_batch batch, whole;
} placed;

placed trial_place(const trial *it, tenon_stream *stream);
void trial_upload(const trial *it, tenon_stream *stream, const placed *buffers);
void trial_unplace(tenon_stream *stream, const placed *buffers);

/* Whether the buffers hold the reference's results, and the guard zones are intact. */
bool trial_is_met(const trial *it, tenon_stream *stream, const placed *buffers);

/* Place, step and compare; the second with each patch in host arrays of its own. */
bool trial_on_device(const trial *it, tenon_stream *stream, tenon_fv_method method);
bool trial_on_host(const trial *it, tenon_fv_method method);

#endif
