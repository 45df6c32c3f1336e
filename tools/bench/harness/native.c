/* Baselines for the CPU are built where they run, so that -march=native means that machine. */
#include "bench.h"

#include <dlfcn.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

static void *build(const char *source, char *input, char *output)
{
    char *const argv[] = {"cc", "-O3",  "-march=native", "-fopenmp", "-fPIC", "-shared",
                          "-o", output, input,           "-lm",      NULL};
    FILE *file = fopen(input, "w");
    if (!file)
        return NULL;
    const bool written = fputs(source, file) >= 0;
    pid_t child = 0;
    int status = 0;
    if (fclose(file) != 0 || !written || posix_spawnp(&child, argv[0], NULL, NULL, argv, environ) ||
        waitpid(child, &status, 0) != child || status != 0)
        return NULL;
    return dlopen(output, RTLD_NOW | RTLD_LOCAL);
}

bool bench_native(const char *source, const char *symbol, void *function)
{
    char folder[1024];
    char input[sizeof folder + 16];
    char output[sizeof folder + 16];
    const char *temporary = getenv("TMPDIR");
    snprintf(folder, sizeof folder, "%s/tenon-bench-XXXXXX", temporary ? temporary : "/tmp");
    if (!mkdtemp(folder))
        return false;
    snprintf(input, sizeof input, "%s/baseline.c", folder);
    snprintf(output, sizeof output, "%s/baseline.so", folder);
    void *library = build(source, input, output);
    unlink(input);
    unlink(output);
    rmdir(folder);
    void *address = library ? dlsym(library, symbol) : NULL;
    memcpy(function, &address, sizeof address);
    return address != NULL;
}
