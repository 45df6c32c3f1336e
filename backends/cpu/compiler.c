/* Run-time compilation by the system's C compiler, with the options of rule.cmake. */
#include "toolchain.h"

tenon_status cpu_make_text(const tenon_compile_job *job, const char *folder)
{
    const cpu_path source = cpu_path_in(folder, "source.c"), made = cpu_path_in(folder, "output");
    return cpu_compiler_run(job, (const char *const[]){"-E", source.text, NULL}, made.text);
}

tenon_status cpu_make_library(const tenon_compile_job *job, const char *folder)
{
    const cpu_path source = cpu_path_in(folder, "source.c"), made = cpu_path_in(folder, "output");
    const char *const words[] = {"-shared",         source.text, "-Wl,-z,defs",
                                 "-Wl,--as-needed", "-lm",       NULL};
    return cpu_compiler_run(job, words, made.text);
}
