/* The first open of the CPU device in a process, beside a bare dlopen of its backend. Only a new
 * process can show it, so this program starts itself, and each child times itself. */
#include "harness/harness.h"

#include <tenon/inspect.h>

#include <dlfcn.h>
#include <limits.h>
#include <spawn.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

#define CHILD "BENCH_OPEN_CHILD"

enum {
    CROWD = 200,
    TURNS = 21
};

/* The variable holds "open", or the path to dlopen. The seconds go to standard output. */
__attribute__((constructor)) static void run_as_child(void)
{
    const char *task = getenv(CHILD);
    if (!task)
        return;
    struct timespec start;
    struct timespec end;
    tenon_device *device;
    clock_gettime(CLOCK_MONOTONIC, &start);
    const bool done = strcmp(task, "open") == 0 ? tenon_device_open("cpu", &device) == TENON_OK
                                                : dlopen(task, RTLD_NOW | RTLD_LOCAL) != NULL;
    clock_gettime(CLOCK_MONOTONIC, &end);
    const double seconds =
        (double)(end.tv_sec - start.tv_sec) + 1e-9 * (double)(end.tv_nsec - start.tv_nsec);
    _exit(!done || write(STDOUT_FILENO, &seconds, sizeof seconds) != sizeof seconds);
}

static double time_child(const char *task)
{
    int ends[2];
    pid_t child;
    int status = 1;
    double seconds = 0;
    posix_spawn_file_actions_t actions;
    bench_verify(pipe(ends) == 0 && setenv(CHILD, task, 1) == 0, "cannot prepare a child process");
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, ends[1], STDOUT_FILENO);
    if (!posix_spawn(&child, "/proc/self/exe", &actions, NULL, (char *[]){"tenon-bench", NULL},
                     environ))
        waitpid(child, &status, 0);
    bench_verify(status == 0 && read(ends[0], &seconds, sizeof seconds) == sizeof seconds,
                 "a child process failed at \"%s\"", task);
    posix_spawn_file_actions_destroy(&actions);
    unsetenv(CHILD);
    close(ends[0]);
    close(ends[1]);
    return seconds;
}

static void insert_in_order(double *sorted, int count, double sample)
{
    for (; count > 0 && sorted[count - 1] > sample; --count)
        sorted[count] = sorted[count - 1];
    sorted[count] = sample;
}

static timing median_of(const double *sorted, int count)
{
    const double range = sorted[3 * count / 4] - sorted[count / 4];
    return (timing){.seconds = sorted[count / 2], .spread = range / sorted[count / 2]};
}

static void measure(const char *name, int64_t files, double limit, const char *backend)
{
    double opens[TURNS];
    double loads[TURNS];
    const int turns = bench_is_quick() ? 1 : TURNS;
    for (int turn = 0; turn < turns; ++turn) {
        insert_in_order(opens, turn, time_child("open"));
        insert_in_order(loads, turn, time_child(backend));
    }
    result row = {.baseline_name = "dlopen", .size = files, .limit = limit};
    snprintf(row.name, sizeof row.name, "%s", name);
    row.tenon = median_of(opens, turns);
    row.baseline = median_of(loads, turns);
    row.ratio = row.baseline.seconds / row.tenon.seconds;
    report_row(&row);
}

static void measure_in_a_crowd(const char *plugin, const char *backend)
{
    char folder[] = "/tmp/tenon-bench-XXXXXX";
    char path[PATH_MAX];
    bench_verify(mkdtemp(folder), "cannot make a folder in /tmp");
    for (int i = 0; i < CROWD; ++i) {
        snprintf(path, sizeof path, "%s/%d.so", folder, i);
        bench_verify(symlink(plugin, path) == 0, "cannot make %s", path);
    }
    const char *variable = getenv("TENON_PLUGIN_PATH");
    char *before = strdup(variable ? variable : "");
    bench_verify(before, "the host is out of memory");
    snprintf(path, sizeof path, "%s:%s", folder, before);
    setenv("TENON_PLUGIN_PATH", path, 1);
    measure("open.crowded", CROWD, 10e-3, backend);
    setenv("TENON_PLUGIN_PATH", before, 1);
    free(before);
    for (int i = 0; i < CROWD; ++i) {
        snprintf(path, sizeof path, "%s/%d.so", folder, i);
        unlink(path);
    }
    rmdir(folder);
}

BENCH_SUITE(open)
{
    const bool wants_first = bench_wants("open.first", 1);
    const bool wants_crowd = bench_wants("open.crowded", CROWD);
    if (!bench_backend_is(on, "cpu") || !(wants_first || wants_crowd))
        return;
    const tenon_survey_result *survey;
    const char *backend = NULL;
    tenon_module *module;
    BENCH_OK(tenon_survey(&survey));
    for (size_t i = 0; i < survey->device_count; ++i) {
        if (strcmp(survey->devices[i]->info->id, on->info->id) == 0)
            backend = survey->devices[i]->path;
    }
    BENCH_OK(tenon_module_load(on->device, "bench", &module));
    if (backend && wants_first)
        measure("open.first", 1, 2e-3, backend);
    if (backend && wants_crowd)
        measure_in_a_crowd(tenon_module_describe(module)->path, backend);
    tenon_report_release(survey);
}
