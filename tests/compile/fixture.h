/* Compiling in tests. Kernels are told apart by their names, so that none needs to run. */
#ifndef TESTS_COMPILE_FIXTURE_H
#define TESTS_COMPILE_FIXTURE_H

#include "support/support.h"

#include <stdlib.h>
#include <string.h>

#define PREFIX "#include <tenon/kernel.h>\n"
#define KERNEL(name) "TN_KERNEL(" name ", (TN_GLOBAL int32_t *x)) { TN_FOR(i, 1) x[i] = 7; }\n"

#define OPTIONS(...) \
    (&(tenon_compile_options){.size_bytes = sizeof(tenon_compile_options), __VA_ARGS__})
#define LIST(...) ((const char *const[]){__VA_ARGS__, NULL})
#define HEADERS(...) ((const tenon_header[]){__VA_ARGS__, {NULL, NULL}})

/* Opened by main. */
extern tenon_device *device;

/* The module of the latest call below. It is null if that failed. */
extern tenon_module *module;

tenon_status compile(const char *source, const tenon_compile_options *options);
tenon_status compile_file(const char *path, const tenon_compile_options *options);
tenon_origin origin(void);

/* Asserts that the source compiles, and gives whether the cache had it. */
bool hits(const char *source, const tenon_compile_options *options);

/* A test's set-up, which points TENON_CACHE_DIR at a new folder. */
int use_new_cache(void **state);
#define WITH_NEW_CACHE(test) cmocka_unit_test_setup(test, use_new_cache)

/* The string is one of eight that are used in turn. */
const char *path_in(const char *folder, const char *name);

/* Both give the path, as path_in does. */
const char *write_bytes(const char *folder, const char *name, const void *bytes, size_t size);
const char *write_text(const char *folder, const char *name, const char *text);

/* Points TENON_CC at a new shell script, and gives its path as path_in does. */
const char *use_compiler(const char *commands);

/* The body of a main. */
#define RUN_ON_CPU(tests)                                        \
    (setenv("TENON_BACKEND", "cpu", 1), device = support_open(), \
     close_after(cmocka_run_group_tests(tests, NULL, NULL)))
int close_after(int failures);

#endif
