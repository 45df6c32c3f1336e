/* Run-time compilation. The core preprocesses and rewrites the source as rule.cmake has it done,
 * and the result is the image, which the device's compiler builds as it loads. */
#include "backend.h"

/* The version that plugins are built for by default, which every device has. */
static const char *tag_of(const tenon_compile_job *job)
{
    if (job->tag)
        return job->tag;
    return job->device->facts->tag.has_fp64 ? "cl1.2:fp64+" : "cl1.2";
}

static tenon_status identify(const tenon_compile_job *job)
{
    tag_parts tag;
    const tenon_status status = tag_parse(tag_of(job), &tag);
    if (status)
        return status;
    tenon_job_give_line(job, TENON_OUTPUT_PRELUDE,
                        "#define TN_OPENCL_VERSION %u%u0\n"
                        "#define TN_HAS_FP64 %d\n"
                        "#define TN_CONTRACT %d",
                        tag.major, tag.minor, tag.has_fp64, job->contract != 0);
    return TENON_OK;
}

static tenon_status compile(const tenon_compile_job *job)
{
    tenon_job_give_string(job, TENON_OUTPUT_TAG, tag_of(job));
    tenon_job_give_string(job, TENON_OUTPUT_IMAGE, IMAGE_OPTIONS_MARK);
    for (const char *const *option = job->options; *option; ++option) {
        tenon_job_give_string(job, TENON_OUTPUT_IMAGE, " ");
        tenon_job_give_string(job, TENON_OUTPUT_IMAGE, *option);
    }
    tenon_job_give_string(job, TENON_OUTPUT_IMAGE, "\n");
    tenon_job_give_string(job, TENON_OUTPUT_IMAGE, job->source);
    return TENON_OK;
}

const tenon_compiler compiler_extension = {
    .header = TENON_TABLE(tenon_compiler, TENON_COMPILER_MAJOR, 0),
    .entries = "offset",
    .headers = tenon_embedded_headers,
    .identify = identify,
    .compile = compile,
};
