/* From a small kernel's source to a kernel that can be launched: with a cold cache, and a warm one.
 */
#include "compile.h"

#include <dirent.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>
#include <unistd.h>

BENCH_SOURCE(axpy_source, "../kernels/axpy.tn.c");

const char *compile_fresh_source(const char *source)
{
    static char fresh[4096];
    struct timespec now;
    clock_gettime(CLOCK_REALTIME, &now);
    snprintf(fresh, sizeof fresh, "%s\ntypedef int made_at_%lld_%ld;\n", source,
             (long long)now.tv_sec, (long)now.tv_nsec);
    return fresh;
}

static tenon_module *obtain(const bench *on, const char *source, tenon_origin expected,
                            tenon_kernel **axpy)
{
    tenon_module *module = NULL;
    tenon_origin origin;
    BENCH_OK(tenon_module_compile(on->device, source, NULL, &module));
    BENCH_OK(tenon_kernel_get(module, "axpy", axpy));
    BENCH_OK(tenon_module_origin(module, &origin));
    bench_verify(origin == expected, "a module's origin is %d, not %d", origin, expected);
    return module;
}

static void compile_cold(void *on, int64_t repeats)
{
    for (tenon_kernel *axpy; repeats > 0; --repeats)
        BENCH_OK(tenon_module_unload(
            obtain(on, compile_fresh_source(axpy_source), TENON_ORIGIN_COMPILER, &axpy)));
}

static void load_warm(void *on, int64_t repeats)
{
    for (tenon_kernel *axpy; repeats > 0; --repeats)
        BENCH_OK(tenon_module_unload(obtain(on, axpy_source, TENON_ORIGIN_CACHE, &axpy)));
}

static void verify(const bench *on, tenon_origin origin)
{
    tenon_kernel *axpy = NULL;
    tenon_module *module = obtain(on, axpy_source, origin, &axpy);
    const tenon_buffer x = bench_random_buffer(on, "x", TENON_F64, 1, 1);
    const tenon_buffer y = bench_random_buffer(on, "y", TENON_F64, 1, 2);
    BENCH_OK(TENON_LAUNCH(on->stream, axpy, tenon_items(1), 1, 2.0, x, y));
    bench_verify(bench_read(on, y, 0) == bench_random(2, 0) + 2 * bench_random(1, 0),
                 "the compiled axpy is wrong");
    BENCH_OK(tenon_free(on->stream, x));
    BENCH_OK(tenon_free(on->stream, y));
    BENCH_OK(tenon_module_unload(module));
}

static void measure(const bench *on)
{
    bench_row cold = {
        .name = "compile.cold", .size = 1, .tenon.run = compile_cold, .context = (void *)on};
    bench_row warm = {
        .name = "compile.warm", .size = 1, .tenon.run = load_warm, .context = (void *)on};
#ifdef BENCH_CUDA
    if (bench_backend_is(on, "cuda")) {
        cold.baseline = (bench_side){.name = "NVRTC", .run = compile_with_nvrtc};
        cold.target = 1 / 1.2;
        warm.limit = 1e-3;
    }
#endif
    verify(on, TENON_ORIGIN_COMPILER);
    verify(on, TENON_ORIGIN_CACHE);
    if (bench_wants(cold.name, 1))
        bench_measure(&cold);
    if (bench_wants(warm.name, 1))
        bench_measure(&warm);
}

static void remove_folder(const char *path)
{
    DIR *folder = opendir(path);
    for (const struct dirent *each; folder && (each = readdir(folder));)
        unlinkat(dirfd(folder), each->d_name, 0);
    if (folder)
        closedir(folder);
    rmdir(path);
}

/* In a cache of its own, so that the user's is neither filled nor needed. */
BENCH_SUITE(compile)
{
    if (!on->info->has_fp64 || !(bench_wants("compile.cold", 1) || bench_wants("compile.warm", 1)))
        return;
    char folder[] = "/tmp/tenon-bench-XXXXXX";
    char before[PATH_MAX];
    const char *variable = getenv("TENON_CACHE_DIR");
    snprintf(before, sizeof before, "%s", variable ? variable : "");
    bench_verify(mkdtemp(folder), "cannot make a folder in /tmp");
    setenv("TENON_CACHE_DIR", folder, 1);
    tenon_cache_info cache;
    BENCH_OK(tenon_cache_describe(&cache));
    if (cache.limit_bytes > 0)
        measure(on);
    else
        bench_skip("compile", "TENON_CACHE_BYTES turns the cache off");
    setenv("TENON_CACHE_DIR", before, 1);
    remove_folder(folder);
}
