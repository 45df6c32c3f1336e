/* Random kernels give on a device what the same C gives on the host. */
#include "outcome.h"

#include "language/plugins.h"

#include <errno.h>
#include <inttypes.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

static const char usage[] =
    "usage: device-test-differential [--seed FIRST] [--count N] [--seconds N]\n"
    "                                [--plugin] [--build-only] [--print]\n"
    "Tries the seeds from FIRST on, by default 1, until the count or the time is reached.\n"
    "  --plugin      builds each kernel as a plugin, not at run time\n"
    "  --build-only  runs no kernel, as on a fake driver\n"
    "  --print       only prints the source of the first seed\n";

enum {
    BATCH = 8, /* seeds between looks at the clock */
    QUICK_COUNT = 16
};

static struct {
    uint64_t seed, count, seconds; /* 0 seconds is no limit */
    bool as_plugins, is_build_only, prints;
} options = {.seed = 1};

static tenon_device *device;

/* The sources of the current batch. Each is removed when its seed passes. */
static char folder[PATH_MAX / 2], paths[BATCH][PATH_MAX];
static uint64_t first_of_batch;
static size_t batch_size;

static tenon_module *build(size_t number)
{
    if (options.as_plugins) {
        const char *failure = plugins_build(number);
        if (failure)
            fail_to_build(paths[number], failure);
        return plugins_load(device, number);
    }
    const tenon_compile_options exact = {.size_bytes = sizeof exact, .no_contraction = 1};
    tenon_module *module = NULL;
    const tenon_status status = tenon_module_compile_file(device, paths[number], &exact, &module);
    if (status == TENON_ERROR_UNSUPPORTED) {
        assert_int_equal(remove(paths[number]), 0);
        skip();
    }
    if (status != TENON_OK)
        fail_to_build(paths[number], tenon_last_error());
    return module;
}

/* A test's state is a row of `paths`. */
static void agrees_with_the_host(void **state)
{
    static outcome found[PLACEMENTS], expected[PLACEMENTS];
    const size_t number = (size_t)((char(*)[PATH_MAX]) * state - paths);
    const char *path = paths[number];
    const program *it = program_generate(first_of_batch + number);
    if (!options.is_build_only)
        outcomes_on_host(it, path, expected);
    tenon_module *module = build(number);
    for (placement how = APART; how < PLACEMENTS && !options.is_build_only; ++how)
        outcome_on_device(it, device, module, how, &found[how]);
    assert_ok(tenon_module_unload(module));
    for (placement how = APART; how < PLACEMENTS && !options.is_build_only; ++how) {
        if (!outcomes_agree(it, path, &found[how], &expected[how]))
            fail_msg("that was with the buffers %s", how == APART ? "apart" : "in place");
    }
    assert_int_equal(remove(path), 0);
}

static int write_sources(void **state)
{
    (void)state;
    char *list[BATCH];
    for (size_t i = 0; i < batch_size; ++i) {
        list[i] = paths[i];
        snprintf(paths[i], PATH_MAX, "%s/seed-%" PRIu64 ".tn.c", folder, first_of_batch + i);
        FILE *file = fopen(paths[i], "w");
        assert_non_null(file);
        fputs(program_generate(first_of_batch + i)->source, file);
        assert_int_equal(fclose(file), 0);
    }
    if (options.as_plugins)
        plugins_configure(device, list, batch_size, false);
    return 0;
}

/* Gives the number of failures. */
static int run_batch(uint64_t first, uint64_t most)
{
    first_of_batch = first;
    batch_size = most < BATCH ? most : BATCH;
    struct CMUnitTest tests[BATCH];
    char names[BATCH][32];
    for (size_t i = 0; i < batch_size; ++i) {
        snprintf(names[i], sizeof *names, "seed %" PRIu64, first + i);
        tests[i] = (struct CMUnitTest){
            .name = names[i], .test_func = agrees_with_the_host, .initial_state = paths[i]};
    }
    return _cmocka_run_group_tests("random kernels", tests, batch_size, write_sources, NULL);
}

static bool read_number(const char *text, uint64_t *number)
{
    if (!text || !*text || text[strspn(text, "0123456789")])
        return false;
    errno = 0;
    *number = strtoull(text, NULL, 10);
    return errno == 0;
}

static bool read_options(char **words)
{
    for (bool is_good = true; is_good; ++words) {
        if (!*words)
            return true;
        if (strcmp(*words, "--seed") == 0)
            is_good = read_number(*++words, &options.seed);
        else if (strcmp(*words, "--count") == 0)
            is_good = read_number(*++words, &options.count) && options.count > 0;
        else if (strcmp(*words, "--seconds") == 0)
            is_good = read_number(*++words, &options.seconds) && options.seconds > 0;
        else if (strcmp(*words, "--plugin") == 0)
            options.as_plugins = true;
        else if (strcmp(*words, "--build-only") == 0)
            options.is_build_only = true;
        else if (strcmp(*words, "--print") == 0)
            options.prints = true;
        else
            is_good = false;
    }
    return false;
}

static int run_seeds(void)
{
    const uint64_t count = options.count     ? options.count
                           : options.seconds ? UINT64_MAX
                                             : QUICK_COUNT;
    const time_t start = time(NULL);
    uint64_t done = 0;
    int failures = 0;
    while (done < count && (!options.seconds || (uint64_t)(time(NULL) - start) < options.seconds)) {
        failures += run_batch(options.seed + done, count - done);
        done += batch_size;
    }
    printf("%" PRIu64 " seeds from %" PRIu64 " on were tried, and %d failed\n", done, options.seed,
           failures);
    return failures;
}

int main(int argc, char **argv)
{
    if (argc < 1 || !read_options(argv + 1)) {
        fputs(usage, stderr);
        return 2;
    }
    if (options.prints)
        return fputs(program_generate(options.seed)->source, stdout) < 0;

    setenv("TENON_CACHE_BYTES", "0", 1);
    /* PoCL would otherwise keep every kernel in the user's cache. */
    setenv("POCL_CACHE_DIR", support_folder(), 0);
    device = support_open_with_doubles();
    const char *temporary = getenv("TMPDIR");
    snprintf(folder, sizeof folder, "%s/tenon-seeds-XXXXXX", temporary ? temporary : "/tmp");
    assert_non_null(mkdtemp(folder));
    const int failures = run_seeds();
    if (rmdir(folder) != 0)
        printf("their sources are kept in %s; --seed N --count 1 tries one again\n", folder);
    return tenon_device_close(device) != TENON_OK || failures;
}
