/* The compiler extension, by the system's C compiler. The sanitizer backend shares it. */
#ifndef CPU_TOOLCHAIN_H
#define CPU_TOOLCHAIN_H

#include "process.h"

#include <tenon/backend/compiler.h>

/* The path of a file in a job's folder. */
typedef struct cpu_path {
    char text[PATH_MAX + 64];
} cpu_path;

cpu_path cpu_path_in(const char *folder, const char *name);
tenon_status cpu_write_file(const char *folder, const char *name, const char *text);

/* What the compiler says to --version. */
tenon_status cpu_compiler_version(process_outcome *outcome);

/* Runs the compiler with the options of every kernel, then the application's, then `words`, which
 * end in null. It is to make the file `made`. */
tenon_status cpu_compiler_run(const tenon_compile_job *job, const char *const *words,
                              const char *made);

/* Makes the file "output" from the file "source.c", both in `folder`. */
typedef tenon_status cpu_build_step(const tenon_compile_job *job, const char *folder);

/* These two are each backend's own, in its compiler.c: the preprocessed text, and the image. */
cpu_build_step cpu_make_text, cpu_make_library;

static inline const char *cpu_job_tag(const tenon_compile_job *job)
{
    return job->tag ? job->tag : job->device_arch;
}

#endif
