/* Builds kernel sources as plugins, with tenon_add_plugin() in the project beside this file. */
#ifndef TESTS_LANGUAGE_PLUGINS_H
#define TESTS_LANGUAGE_PLUGINS_H

#include "support/support.h"

/* The source tree: CHECKOUT in the environment, or else the one that this program was built from.
 */
const char *checkout(void);

/* Configures the project for the device. The paths are absolute. */
void plugins_configure(tenon_device *device, char *const *paths, size_t count, bool contracts);

/* Builds the source of that number. Gives null if it builds, else what the build printed. */
const char *plugins_build(size_t number);

tenon_module *plugins_load(tenon_device *device, size_t number);

/* Fails the current test, after printing the whole message, which cmocka would cut short. */
void fail_to_build(const char *path, const char *message);

#endif
