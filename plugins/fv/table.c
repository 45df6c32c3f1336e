#include "dispatch.h"
#include "lifecycle.h"
#include "pipeline.h"

static const tenon_fv_table table = {
    .header = TENON_TABLE(tenon_fv_table, TENON_FV_MAJOR, TENON_FV_MINOR),
    .create = specialisation_create,
    .compile = specialisation_compile,
    .destroy = specialisation_destroy,
    .describe = specialisation_describe,
    .step = dispatch_step,
    .step_host = pipeline_step,
};

TENON_EXPORT_TABLE(table);
