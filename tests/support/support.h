/* What the suites share: cmocka, assertions on statuses, a device, paths and seeded numbers. */
#ifndef TESTS_SUPPORT_SUPPORT_H
#define TESTS_SUPPORT_SUPPORT_H

#include <tenon/tenon.h>

#include <setjmp.h>
#include <stdarg.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

#include <cmocka.h>

#define COUNT_OF(array) (sizeof(array) / sizeof *(array))

/* The exit status that CTest takes as "skipped". */
enum {
    SUPPORT_SKIPPED = 77
};

#define assert_ok(call) support_assert_ok(call, #call, __FILE__, __LINE__)

/* The call gives `status`, and its message holds each of the strings that follow. */
#define assert_fails(call, status, ...) \
    support_assert_fails(call, status, #call, __FILE__, __LINE__, __VA_ARGS__, (const char *)NULL)

#define assert_contains(text, part) support_assert_contains(text, part, __FILE__, __LINE__)

void support_assert_ok(tenon_status found, const char *call, const char *file, int line);
void support_assert_fails(tenon_status found, tenon_status expected, const char *call,
                          const char *file, int line, ...);
void support_assert_contains(const char *text, const char *part, const char *file, int line);

/* Opens the device that TENON_BACKEND names. If that hardware is absent, it says so and ends the
 * process as skipped. Call it from main, before cmocka runs. */
tenon_device *support_open(void);

/* The same, and a device without double precision counts as absent. */
tenon_device *support_open_with_doubles(void);

/* The size of a problem: `usual`, or `small` on the sanitizer backend, which is slow. */
int64_t support_size(tenon_device *device, int64_t usual, int64_t small);

/* Loads a plugin that tenon_add_test_plugin() built, and finds a kernel. Both assert success. */
tenon_module *support_load(tenon_device *device, const char *name);
tenon_kernel *support_kernel(tenon_module *module, const char *name);

/* A new buffer that holds a copy of `host`. */
tenon_buffer support_upload(tenon_stream *stream, const char *label, tenon_type type, int64_t count,
                            const void *host);

/* A path under the build tree, such as "lib/tenon", wherever that was moved. The string is one of
 * eight that are used in turn. */
const char *support_path(const char *format, ...) __attribute__((format(printf, 1, 2)));

/* Makes an empty folder, which is removed when the process exits. The string lasts as long. */
const char *support_folder(void);

/* Runs bin/tenon without a shell, and gives its exit status. `words` ends in null. The strings
 * `output` and `errors` each have `room` bytes, and may be the same one. Standard output goes to
 * `output_file` instead, unless that is null. */
int support_run_tenon(const char *const *words, const char *output_file, char *output, char *errors,
                      size_t room);

/* The same for the program that words[0] names, which is looked for on PATH. Both of its streams go
 * to `output`, and are cut short to fit. */
int support_run(const char *const *words, char *output, size_t room);

/* Turns TENON_LOG on, and keeps what goes to standard error until the end, which gives it. The
 * string lasts until the next end. */
void support_log_begin(void);
const char *support_log_end(void);

/* Steps a seed, and gives 64 random bits, or a number in [-1, 1). */
uint64_t support_random(uint64_t *seed);
double support_uniform(uint64_t *seed);

#ifdef __cplusplus
}
#endif

#endif
