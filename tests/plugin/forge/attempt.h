/* Opens a device and loads a plugin in one step, through the public API. */
#ifndef TESTS_PLUGIN_FORGE_ATTEMPT_H
#define TESTS_PLUGIN_FORGE_ATTEMPT_H

#include "plugin/forge/forge.h"

#include <stdlib.h>
#include <string.h>

/* What the latest open or load that succeeded gave. */
static struct {
    const char *id, *path, *tag;
} latest;

/* Opens the device, loads `name` unless that is null, and closes it again. */
static inline tenon_status try_load(const char *selector, const char *name)
{
    tenon_device *device;
    tenon_module *module;
    tenon_status status = tenon_device_open(selector, &device);
    if (status == TENON_OK)
        latest.id = keep("%s", tenon_device_describe(device)->id);
    if (status == TENON_OK && name && !(status = tenon_module_load(device, name, &module))) {
        latest.path = keep("%s", tenon_module_describe(module)->path);
        latest.tag = keep("%s", tenon_module_describe(module)->arch);
    }
    assert_int_equal(tenon_device_close(device), TENON_OK);
    return status;
}

#define try_open(selector) try_load(selector, NULL)

#define assert_opens(selector, expected_id)          \
    do {                                             \
        assert_ok(try_open(selector));               \
        assert_string_equal(latest.id, expected_id); \
    } while (0)

#define assert_loads(selector, name, expected_path, expected_tag) \
    do {                                                          \
        const char *const wanted_path = expected_path;            \
        assert_ok(try_load(selector, name));                      \
        assert_string_equal(latest.path, wanted_path);            \
        assert_string_equal(latest.tag, expected_tag);            \
    } while (0)

#endif
