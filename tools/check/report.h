/* Writes the suite's results as they come, as text or as JSON. */
#ifndef CHECK_REPORT_H
#define CHECK_REPORT_H

#include "runner.h"

typedef struct check_report {
    bool json;
    int64_t counts[CHECK_VERDICTS];
} check_report;

void report_begin(const check_report *report, const tenon_device_info *info);

/* Text names a case before it runs, so that one which crashes or hangs is known. */
void report_case_begin(const check_report *report, const char *name);
void report_case_end(check_report *report, const check_runner *runner, double seconds);

void report_end(const check_report *report);

#endif
