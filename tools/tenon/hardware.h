/* Finds GPUs that the system has but no backend lists. It asks the kernel, and needs no driver. */
#ifndef TOOLS_TENON_HARDWARE_H
#define TOOLS_TENON_HARDWARE_H

#include <tenon/inspect.h>

enum {
    HARDWARE_MAX_WARNINGS = 2,
    HARDWARE_WARNING_BYTES = 512
};

typedef struct hardware_warnings {
    char text[HARDWARE_MAX_WARNINGS][HARDWARE_WARNING_BYTES];
    size_t count;
} hardware_warnings;

/* One warning for each maker whose GPUs go unserved. `root` is what /sys and /dev lie under. */
hardware_warnings hardware_find_unserved(const char *root, const tenon_survey_result *survey);

#endif
