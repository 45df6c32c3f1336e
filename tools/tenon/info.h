/* What `tenon info` has found out. info.c writes it as text, and info_json.c as JSON. */
#ifndef TOOLS_TENON_INFO_H
#define TOOLS_TENON_INFO_H

#include "hardware.h"

typedef struct findings {
    const tenon_survey_result *survey;
    const tenon_variable_list *variables;
    hardware_warnings hardware;
} findings;

void info_write_json(const findings *found);

/* Such as "gpu". */
const char *device_kind_name(uint32_t kind);

#endif
