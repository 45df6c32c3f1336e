#include "output.h"
#include "verb.h"

#include <tenon/inspect.h>

enum {
    BACKEND,
    ARCH,
    DEVICE
};

static void write_json(const request *asked, const tenon_match_result *result)
{
    json_open(NULL, '{');
    json_string("backend", asked->values[BACKEND]);
    json_words("archs", result->archs);
    json_string("device", asked->values[DEVICE]);
    json_boolean("runs", result->tag != NULL);
    json_string("tag", result->tag);
    json_string("reason", result->reason);
    json_close('}');
}

static int run(const request *asked)
{
    const tenon_match_result *result;
    const tenon_status status =
        tenon_match(asked->values[BACKEND], asked->values[ARCH], asked->values[DEVICE], &result);
    if (status != TENON_OK)
        return report_failure(asked, status, tenon_last_error());
    if (asked->json) {
        write_json(asked, result);
    } else if (result->tag) {
        puts(result->tag);
    } else {
        printf("no image of %s runs on ", result->archs);
        print_safely(stdout, asked->values[DEVICE]);
        print_lines(stdout, ": ", result->reason);
    }
    const int exit_status = result->tag ? EXIT_DONE : EXIT_FAILED;
    tenon_report_release(result);
    return exit_status;
}

const verb match_verb = {
    .name = "match",
    .summary = "says which tag of a set would run on a device",
    .details = "Prints the tag of SET that would run on a device with the tag TAG, or why none\n"
               "would (exit status 1). It needs the backend's plugin, but no driver or device.",
    .options =
        {
            [BACKEND] = {"backend", "B", "the backend whose rules apply", true},
            [ARCH] = {"arch", "SET", "the tags of a plugin, such as sm_80,sm_90a", true},
            [DEVICE] = {"device", "TAG", "the tag of a device, as \"tenon info\" shows it", true},
        },
    .run = run,
};
