/* Kernel sources, before any compiler has judged them, for each language that the front end writes.
 * The same text also goes through the rewrite into OpenCL C, as if it had been preprocessed. */
#include "lang/front/front_end.h"
#include "fuzz.h"
#include "lang/rewrite/opencl_c.h"

#include <string.h>

static bool find(void *context, workspace *space, const header *includer, const char *name,
                 bool is_quoted, header *found)
{
    (void)context, (void)space, (void)includer, (void)is_quoted;
    *found = (header){
        .path = name, .identity = name, .tenon_name = name, .text = "#define TN_HAS_FP64 1\n"};
    return strcmp(name, "tenon/kernel.h") == 0;
}

static tenon_status accept(void *context, const text *translated, bool is_probe)
{
    (void)context, (void)is_probe;
    EXPECT(!translated || strlen(text_string(translated)) == translated->length);
    return TENON_OK;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static const char *const styles[] = {"packed", "direct", "offset"};
    char *source = strndup((const char *)data, size);
    for (size_t i = 0; i < sizeof styles / sizeof *styles; ++i) {
        text warnings = {0};
        front_end job = {.source = {.path = "source", .text = source},
                         .headers.find = find,
                         .warnings = &warnings,
                         .compile = accept};
        EXPECT(entry_style_find(styles[i], &job.style) == TENON_OK);
        const tenon_status status = front_end_run(&job);
        EXPECT(status == TENON_OK ||
               (status == TENON_ERROR_COMPILE && strstr(tenon_last_error(), ": error: ")));
        text_release(&warnings);
    }
    text image = {0};
    const tenon_status status = opencl_c_rewrite(source, &(manifest){0}, &image);
    EXPECT(status == TENON_OK || status == TENON_ERROR_COMPILE);
    text_release(&image);
    free(source);
    return 0;
}
