/* Run-time compilation, with the options of rule.cmake, which explains them. */
#include "../cpu/toolchain.h"

#define PLAIN "-fno-lto", "-fno-sanitize=all", "-fno-omit-frame-pointer", "-Wno-error"
#define UNOPTIMISED \
    "-O0", "-fno-openmp-simd", "-fgnu89-inline", "-Wno-unknown-pragmas", "-Wno-attributes"
#define INSTRUMENTED                       \
    "-g", "-gdwarf-4", "-gno-split-dwarf", \
        "-fsanitize=thread,integer-divide-by-zero,signed-integer-overflow"

tenon_status cpu_make_text(const tenon_compile_job *job, const char *folder)
{
    const cpu_path source = cpu_path_in(folder, "source.c"), made = cpu_path_in(folder, "output");
    const char *const words[] = {PLAIN, UNOPTIMISED, "-E", source.text, NULL};
    return cpu_compiler_run(job, words, made.text);
}

static tenon_status make_object(const tenon_compile_job *job, const char *folder, const char *made)
{
    const cpu_path source = cpu_path_in(folder, "source.c");
    process_outcome version;
    TENON_TRY(cpu_compiler_version(&version));
    const char *number = strstr(version.said, "clang version ");
    const bool is_recent = number && strtol(number + strlen("clang version "), NULL, 10) >= 15;
    const char *const gcc[] = {PLAIN,
                               UNOPTIMISED,
                               INSTRUMENTED,
                               "-c",
                               source.text,
                               "-fsanitize=bounds-strict",
                               "-fstack-reuse=none",
                               "-fno-stack-protector",
                               "--param=min-size-for-stack-sharing=2147483647",
                               NULL};
    const char *const clang[] = {PLAIN,
                                 UNOPTIMISED,
                                 INSTRUMENTED,
                                 "-c",
                                 source.text,
                                 "-fsanitize=array-bounds",
                                 "-mllvm",
                                 "-tsan-instrument-read-before-write",
                                 is_recent ? "-fstrict-flex-arrays=2" : NULL,
                                 NULL};
    return cpu_compiler_run(job, strstr(version.said, "Free Software Foundation") ? gcc : clang,
                            made);
}

static tenon_status write_hooks(const char *folder)
{
    for (const tenon_header *each = tenon_embedded_headers; each->name; ++each) {
        if (strcmp(each->name, "tn_hooks.h") == 0 || strcmp(each->name, "tn_checks.h") == 0)
            TENON_TRY(cpu_write_file(folder, each->name, each->text));
    }
    return TENON_OK;
}

tenon_status cpu_make_library(const tenon_compile_job *job, const char *folder)
{
    static const char wraps[] = "-Wl,--wrap=frexp,--wrap=frexpf,--wrap=modf,--wrap=modff,"
                                "--wrap=remquo,--wrap=remquof,--wrap=sincos,--wrap=sincosf";
    const cpu_path object = cpu_path_in(folder, "source.o"), made = cpu_path_in(folder, "output");
    const cpu_path hooks = cpu_path_in(folder, "tn_hooks.h");
    char tag[64];
    (void)snprintf(tag, sizeof tag, "-DTN_TAG=%s", cpu_job_tag(job));
    const char *const words[] = {PLAIN, "-O1",         "-foptimize-sibling-calls",
                                 tag,   "-shared",     object.text,
                                 "-x",  "c",           hooks.text,
                                 wraps, "-Wl,-z,defs", "-Wl,--as-needed",
                                 "-lm", NULL};
    TENON_TRY(make_object(job, folder, object.text));
    TENON_TRY(write_hooks(folder));
    return cpu_compiler_run(job, words, made.text);
}
