/* Baselines are built where they run, so that -march=native means that machine. */
#include "bench.h"

#include <dlfcn.h>
#include <spawn.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

enum {
    MOST_WORDS = 16
};

typedef struct path {
    char text[1100];
} path;

static path path_in(const char *folder, const char *name)
{
    path joined;
    snprintf(joined.text, sizeof joined.text, "%s/%s", folder, name);
    return joined;
}

static bool write_file(const char *folder, const bench_file *source)
{
    FILE *file = fopen(path_in(folder, source->name).text, "w");
    if (!file)
        return false;
    const bool written = fputs(source->text, file) >= 0;
    return fclose(file) == 0 && written;
}

static bool compile(const char *const *command, const char *input, const char *output)
{
    const char *last[] = {"-shared", "-o", output, input, "-lm", NULL};
    char *argv[MOST_WORDS + sizeof last / sizeof *last];
    size_t words = 0;
    while (command[words])
        ++words;
    bench_verify(words <= MOST_WORDS, "the command of a baseline is too long");
    memcpy(argv, command, words * sizeof *argv);
    memcpy(argv + words, last, sizeof last);
    pid_t child = 0;
    int status = 0;
    return posix_spawnp(&child, argv[0], NULL, NULL, argv, environ) == 0 &&
           waitpid(child, &status, 0) == child && status == 0;
}

void *bench_build(const char *const *command, const bench_file *files)
{
    char folder[1024];
    const char *temporary = getenv("TMPDIR");
    snprintf(folder, sizeof folder, "%s/tenon-bench-XXXXXX", temporary ? temporary : "/tmp");
    if (!mkdtemp(folder))
        return NULL;
    const path output = path_in(folder, "baseline.so");
    bool built = true;
    for (const bench_file *file = files; file->name; ++file)
        built = built && write_file(folder, file);
    built = built && compile(command, path_in(folder, files->name).text, output.text);
    void *library = built ? dlopen(output.text, RTLD_NOW | RTLD_LOCAL) : NULL;
    if (built && !library)
        fprintf(stderr, "tenon-bench: %s\n", dlerror());
    for (const bench_file *file = files; file->name; ++file)
        unlink(path_in(folder, file->name).text);
    unlink(output.text);
    rmdir(folder);
    return library;
}

void *bench_build_openmp(const char *option, const bench_file *files)
{
    const char *const command[] = {"cc",
                                   "-O3",
                                   "-march=native",
                                   "-fno-math-errno",
                                   "-fno-trapping-math",
                                   "-fopenmp",
                                   "-fPIC",
                                   option,
                                   NULL};
    return bench_build(command, files);
}

void *bench_build_cuda(const bench *on, const char *option, const bench_file *files)
{
    const char *nvcc = access(BENCH_NVCC, X_OK) == 0 ? BENCH_NVCC : "nvcc";
    /* Without unique symbols, two libraries share none of CUB's static state. */
    const char *const command[] = {
        nvcc,   "-O3", "-std=c++17", "-arch", on->info->arch, "-Xcompiler=-fPIC,-fno-gnu-unique",
        option, NULL};
    return bench_build(command, files);
}

void bench_find(void *library, void *function, const char *format, ...)
{
    char symbol[64];
    va_list args;
    va_start(args, format);
    vsnprintf(symbol, sizeof symbol, format, args);
    va_end(args);
    void *address = dlsym(library, symbol);
    bench_verify(address != NULL, "the baselines lack %s", symbol);
    memcpy(function, &address, sizeof address);
}

bool bench_native(const char *source, const char *symbol, void *function)
{
    static const char *const command[] = {"cc", "-O3", "-march=native", "-fopenmp", "-fPIC", NULL};
    void *library = bench_build(command, (bench_file[]){{"baseline.c", source}, {0}});
    void *address = library ? dlsym(library, symbol) : NULL;
    memcpy(function, &address, sizeof address);
    return address != NULL;
}
