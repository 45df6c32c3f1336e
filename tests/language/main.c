/* A kernel means the same on every backend and by both routes, or is refused on all of them. Each
 * case is two tests: one compiles it at run time, and one builds it as a plugin. */
#include "case.h"
#include "plugins.h"

#include <ftw.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    MAX_CASES = 2048
};

static tenon_device *device;
static bool is_build_only; /* for a fake driver, which runs no kernel */
static char *paths[MAX_CASES];
static size_t path_count;

static void assert_module_is_right(const language_case *it, tenon_module *module)
{
    if (it->mark_count > 0)
        fail_msg("%s builds, and should be refused", it->path);
    if (is_build_only)
        support_kernel(module, "k");
    else
        case_assert_values(it, device, module);
    assert_ok(tenon_module_unload(module));
}

static void assert_failure_is_right(const language_case *it, const char *message)
{
    if (it->mark_count == 0)
        fail_to_build(it->path, message);
    case_assert_refusal(it, message);
}

static void assert_switch_lifts_refusal(const language_case *it)
{
    const char *defines[] = {OLD_LANGUAGE_SWITCH, NULL};
    const tenon_compile_options options = {.size_bytes = sizeof options, .defines = defines};
    tenon_module *module = NULL;
    assert_ok(tenon_module_compile_file(device, it->path, &options, &module));
    assert_ok(tenon_module_unload(module));
}

/* A test's state is an element of `paths`. */
static void is_right_at_run_time(void **state)
{
    language_case it;
    case_read(*(char **)*state, &it);
    tenon_module *module = NULL;
    const tenon_status status = tenon_module_compile_file(device, it.path, NULL, &module);
    if (status == TENON_ERROR_UNSUPPORTED)
        skip();
    if (status != TENON_ERROR_COMPILE) {
        assert_ok(status);
        assert_module_is_right(&it, module);
        return;
    }
    assert_failure_is_right(&it, tenon_last_error());
    if (!*it.says)
        assert_switch_lifts_refusal(&it);
}

static void is_right_as_a_plugin(void **state)
{
    const size_t number = (size_t)((char **)*state - paths);
    language_case it;
    case_read(paths[number], &it);
    const char *failure = plugins_build(number);
    if (failure)
        assert_failure_is_right(&it, failure);
    else
        assert_module_is_right(&it, plugins_load(device, number));
}

static int configure(void **state)
{
    (void)state;
    plugins_configure(device, paths, path_count, true);
    return 0;
}

static int run_route(const char *route, CMUnitTestFunction test, CMFixtureFunction setup)
{
    static struct CMUnitTest tests[MAX_CASES];
    static char names[MAX_CASES][128];
    for (size_t i = 0; i < path_count; ++i) {
        snprintf(names[i], sizeof *names, "%s %s", basename(paths[i]), route);
        tests[i] =
            (struct CMUnitTest){.name = names[i], .test_func = test, .initial_state = &paths[i]};
    }
    return _cmocka_run_group_tests(route, tests, path_count, setup, NULL);
}

static int add_case(const char *path, const struct stat *status, int kind, struct FTW *place)
{
    (void)status;
    const char *suffix = strstr(path + place->base, ".tn.c");
    if (kind != FTW_F || (place->level > 0 && (!suffix || strcmp(suffix, ".tn.c") != 0)))
        return 0;
    return path_count == MAX_CASES || !(paths[path_count++] = realpath(path, NULL));
}

static void add_cases(const char *path)
{
    const size_t before = path_count;
    if (nftw(path, add_case, 16, 0) == 0 && path_count > before)
        return;
    fprintf(stderr, "%s is neither a case nor a folder of 1 to %d files named *.tn.c\n", path,
            MAX_CASES);
    exit(2);
}

static int by_path(const void *a, const void *b)
{
    return strcmp(*(char *const *)a, *(char *const *)b);
}

int main(int argc, char **argv)
{
    bool at_run_time = true, as_plugins = true;
    for (int i = 1; i < argc; ++i) {
        if (strcmp(argv[i], "--build-only") == 0)
            is_build_only = true;
        else if (strcmp(argv[i], "--plugin") == 0)
            at_run_time = false, as_plugins = true;
        else if (strcmp(argv[i], "--run-time") == 0)
            at_run_time = true, as_plugins = false;
        else
            add_cases(argv[i]);
    }
    if (path_count == 0) {
        char own[PATH_MAX];
        snprintf(own, sizeof own, "%s/tests/language/cases", checkout());
        add_cases(own);
    }
    qsort(paths, path_count, sizeof *paths, by_path);

    setenv("TENON_CACHE_DIR", support_folder(), 1);
    device = support_open_with_doubles();
    int failures = 0;
    if (at_run_time)
        failures += run_route("at run time", is_right_at_run_time, NULL);
    if (as_plugins)
        failures += run_route("as a plugin", is_right_as_a_plugin, configure);
    return tenon_device_close(device) != TENON_OK || failures;
}
