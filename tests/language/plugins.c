#include "plugins.h"

#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

static const char *folder;
static char output[1 << 16];

const char *checkout(void)
{
    const char *given = getenv("CHECKOUT");
    return given && *given ? given : BUILT_FROM;
}

/* On the machine of the build, its own CMake. */
static bool has_own_cmake(void)
{
    return access(BUILT_WITH, X_OK) == 0 && access(BUILT_FROM, F_OK) == 0;
}

static const char *cmake(void)
{
    return has_own_cmake() ? BUILT_WITH : "cmake";
}

/* A script for "cmake -C". Bracket arguments keep the paths as they are. */
static void write_settings(const char *path, tenon_device *device, char *const *paths, size_t count)
{
    FILE *file = fopen(path, "w");
    assert_non_null(file);
    static const char setting[] = "set(%s [==[%s]==] CACHE STRING \"\")\n";
    fprintf(file, setting, "BUILD", support_path("."));
    fprintf(file, setting, "BACKEND", tenon_device_describe(device)->backend);
    fprintf(file, setting, "TAG", tenon_device_describe_backend(device)->arch);
    fputs("set(CASES", file);
    for (size_t i = 0; i < count; ++i)
        fprintf(file, " [==[%s]==]", paths[i]);
    fputs(" CACHE STRING \"\")\n", file);
    assert_int_equal(fclose(file), 0);
}

void plugins_configure(tenon_device *device, char *const *paths, size_t count, bool contracts)
{
    folder = support_folder();
    char project[PATH_MAX], settings[PATH_MAX];
    snprintf(project, sizeof project, "%s/tests/language/project", checkout());
    snprintf(settings, sizeof settings, "%s/settings.cmake", folder);
    write_settings(settings, device, paths, count);
    if (has_own_cmake())
        setenv("CMAKE_GENERATOR", BUILT_BY, 0);
    const char *contract = contracts ? "-DCONTRACT=ON" : "-DCONTRACT=OFF";
    const char *words[] = {cmake(), "-S", project, "-B", folder, "-C", settings, contract, NULL};
    if (support_run(words, output, sizeof output) != 0)
        fail_msg("the project does not configure:\n%s", output);
}

static const char *plugin_name(size_t number)
{
    static char name[32];
    snprintf(name, sizeof name, "case%zu", number);
    return name;
}

const char *plugins_build(size_t number)
{
    const char *words[] = {cmake(), "--build", folder, "--target", plugin_name(number), NULL};
    return support_run(words, output, sizeof output) == 0 ? NULL : output;
}

tenon_module *plugins_load(tenon_device *device, size_t number)
{
    tenon_module *module = NULL;
    assert_ok(tenon_module_load_from(device, folder, plugin_name(number), &module));
    return module;
}

void fail_to_build(const char *path, const char *message)
{
    fprintf(stderr, "%s\n", message);
    fail_msg("%s does not build", path);
}
