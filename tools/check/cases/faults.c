/* Faults that a kernel raises with tn_result_raise. Each case spoils a stream of its own. */
#include "case.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

enum {
    COUNT = 3001
};

/* Scans zeros that have a one at `place`, unless that is past their end. */
static void scan(check_run *run, tenon_stream *stream, int64_t place)
{
    int32_t *values = check_host(run, (COUNT + 1) * sizeof *values);
    values[place] = 1;
    const tenon_buffer x = check_buffer(run, TENON_I32, COUNT, values);
    CHECK_OK(run, tenon_sync(run->stream));
    CHECK_OK(run, TENON_LAUNCH(stream, check_kernel(run, "refuse_nonzero"), tenon_items(COUNT),
                               COUNT, x, tenon_arg_fault("element {} is not zero")));
}

static void expect_fault(check_run *run, tenon_stream *stream, int64_t place)
{
    char words[64];
    (void)snprintf(words, sizeof words, "element %" PRId64 " is not zero", place);
    CHECK_REFUSED(run, tenon_sync(stream), TENON_ERROR_DEVICE_FAULT);
    CHECK_THAT(run, strstr(tenon_last_error(), words), "expected \"%s\" in: %s", words,
               tenon_last_error());
}

static void not_raised(check_run *run)
{
    scan(run, run->stream, COUNT);
    CHECK_OK(run, tenon_sync(run->stream));
}

static void raised(check_run *run)
{
    tenon_stream *stream;
    CHECK_OK(run, tenon_stream_create(run->device, &stream));
    scan(run, stream, COUNT - 1);
    expect_fault(run, stream, COUNT - 1);
    expect_fault(run, stream, COUNT - 1);
    (void)tenon_stream_destroy(stream);
}

static void the_first_is_kept(check_run *run)
{
    tenon_stream *stream;
    CHECK_OK(run, tenon_stream_create(run->device, &stream));
    scan(run, stream, 2000);
    scan(run, stream, COUNT);
    scan(run, stream, 7);
    expect_fault(run, stream, 2000);
    (void)tenon_stream_destroy(stream);
}

static const check_case cases[] = {
    {"not_raised", not_raised, 0, 0},
    {"raised", raised, 0, 0},
    {"the_first_is_kept", the_first_is_kept, 0, 0},
};

CHECK_TOPIC("faults", cases)
