#include "batch.h"
#include "compile.h"
#include "pipeline.h"

static const tenon_fv_table table = {
    .header = TENON_TABLE(tenon_fv_table, TENON_FV_MAJOR, TENON_FV_MINOR),
    .create = specialisation_create,
    .compile = compile_specialisation,
    .destroy = specialisation_destroy,
    .describe = specialisation_describe,
    .step = batch_step,
    .step_host = pipeline_step,
};

TENON_EXPORT_TABLE(table);
