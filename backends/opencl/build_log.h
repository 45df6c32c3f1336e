/* NVIDIA's compiler ignores #line, and names places as "<kernel>:LINE:COLUMN:". */
#ifndef OPENCL_BUILD_LOG_H
#define OPENCL_BUILD_LOG_H

/* A copy of the log with each such place as "FILE:LINE:", by the #line directives of `source`,
 * which is the very text that the driver was given. A place that no directive covers stays as it
 * is. An error that is repeated stands once. The caller frees the copy; it is null if memory is
 * short. */
char *build_log_translate(const char *log, const char *source);

#endif
