#include "report.h"

#include "output.h"

#include <inttypes.h>

static const char *const verdict_names[CHECK_VERDICTS] = {"passed", "failed", "unsupported",
                                                          "skipped"};

void report_begin(const check_report *report, const tenon_device_info *info)
{
    if (!report->json) {
        printf("%s (", info->id);
        print_safely(stdout, info->name);
        printf(", ");
        print_safely(stdout, info->arch);
        puts(")");
        return;
    }
    json_open(NULL, '{');
    json_open("device", '{');
    json_string("id", info->id);
    json_string("name", info->name);
    json_string("arch", info->arch);
    json_close('}');
    json_open("cases", '[');
}

void report_case_begin(const check_report *report, const char *name)
{
    if (report->json) {
        json_open(NULL, '{');
        json_string("name", name);
    } else {
        printf("  %-48s ", name);
    }
    (void)fflush(stdout);
}

void report_case_end(check_report *report, const check_runner *runner, double seconds)
{
    ++report->counts[runner->verdict];
    if (!report->json) {
        puts(runner->verdict == CHECK_FAILED ? "FAILED" : verdict_names[runner->verdict]);
        if (runner->detail[0])
            print_lines(stdout, "      ", runner->detail);
        return;
    }
    json_string("verdict", verdict_names[runner->verdict]);
    json_string("detail", runner->detail[0] ? runner->detail : NULL);
    json_integer("milliseconds", (int64_t)(1000 * seconds));
    json_close('}');
}

void report_end(const check_report *report)
{
    if (report->json)
        json_close(']');
    for (int verdict = 0; verdict < CHECK_VERDICTS; ++verdict) {
        if (report->json)
            json_integer(verdict_names[verdict], report->counts[verdict]);
        else
            printf("%" PRId64 " %s%s", report->counts[verdict], verdict_names[verdict],
                   verdict + 1 < CHECK_VERDICTS ? ", " : "\n");
    }
    if (report->json)
        json_close('}');
}
