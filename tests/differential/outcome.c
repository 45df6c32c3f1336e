#include "outcome.h"

#include "language/plugins.h"

#include <dlfcn.h>
#include <inttypes.h>
#include <limits.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

typedef void plain_kernel(int64_t n, const uint64_t *integers, const double *reals,
                          uint64_t *integer_probes, double *real_probes, const uint64_t *before,
                          uint64_t *after);
typedef void reducing_kernel(int64_t n, const uint64_t *integers, const double *reals,
                             uint64_t *integer_probes, double *real_probes, const uint64_t *before,
                             uint64_t *after, uint64_t *total, double *extreme);

static void *compile_for_host(const char *path)
{
    static const char *folder;
    static unsigned count;
    static char output[1 << 14];
    folder = folder ? folder : support_folder();
    char dialect[PATH_MAX], library[PATH_MAX];
    snprintf(dialect, sizeof dialect, "-I%s/tests/differential/host", checkout());
    snprintf(library, sizeof library, "%s/%u.so", folder, count++);
    /* clang-format off */
    const char *words[] = {
        "cc", "-std=c11", "-w", "-fsigned-char", "-ffp-contract=off", "-fno-builtin",
        "-fsanitize=undefined,float-cast-overflow", "-fsanitize-undefined-trap-on-error",
        "-shared", "-fPIC", dialect, path, "-o", library, "-lm", NULL};
    /* clang-format on */
    if (support_run(words, output, sizeof output) != 0)
        fail_msg("the host's compiler refuses %s:\n%s", path, output);
    void *handle = dlopen(library, RTLD_NOW);
    if (!handle)
        fail_msg("%s", dlerror());
    assert_int_equal(remove(library), 0);
    return handle;
}

static void start(const program *it, outcome *result)
{
    memset(result, 0, sizeof *result);
    memcpy(result->after, it->integers, sizeof result->after);
}

static void run_on_host(const program *it, void *kernel, placement how, outcome *result)
{
    const uint64_t *before = how == IN_PLACE ? result->after : it->integers;
    start(it, result);
    if (it->reduces)
        (__extension__(reducing_kernel *) kernel)(PROGRAM_VISITS, it->integers, it->reals,
                                                  result->integers, result->reals, before,
                                                  result->after, &result->total, &result->extreme);
    else
        (__extension__(plain_kernel *) kernel)(PROGRAM_VISITS, it->integers, it->reals,
                                               result->integers, result->reals, before,
                                               result->after);
}

void outcomes_on_host(const program *it, const char *path, outcome results[PLACEMENTS])
{
    void *library = compile_for_host(path);
    void *kernel = dlsym(library, "k");
    if (!kernel)
        fail_msg("%s", dlerror());
    for (placement how = APART; kernel && how < PLACEMENTS; ++how)
        run_on_host(it, kernel, how, &results[how]);
    assert_int_equal(dlclose(library), 0);
}

void outcome_on_device(const program *it, tenon_device *device, tenon_module *module, placement how,
                       outcome *result)
{
    tenon_stream *stream = tenon_device_stream(device);
    start(it, result);
    const tenon_buffer buffers[] = {
        support_upload(stream, "integers", TENON_U64, PROGRAM_VISITS, it->integers),
        support_upload(stream, "reals", TENON_F64, PROGRAM_VISITS, it->reals),
        support_upload(stream, "probes", TENON_U64, COUNT_OF(result->integers), result->integers),
        support_upload(stream, "probes", TENON_F64, COUNT_OF(result->reals), result->reals),
        support_upload(stream, "after", TENON_U64, PROGRAM_VISITS, result->after)};
    const tenon_buffer before = buffers[how == IN_PLACE ? 4 : 0];
    const tenon_arg args[] = {
        TENON_ARG(buffers[0].count), TENON_ARG(buffers[0]),     TENON_ARG(buffers[1]),
        TENON_ARG(buffers[2]),       TENON_ARG(buffers[3]),     TENON_ARG(before),
        TENON_ARG(buffers[4]),       TENON_ARG(&result->total), TENON_ARG(&result->extreme)};
    assert_ok(tenon_launch(stream, support_kernel(module, "k"), it->range, args,
                           COUNT_OF(args) - (it->reduces ? 0 : 2)));
    assert_ok(tenon_download(stream, result->integers, buffers[2], sizeof result->integers));
    assert_ok(tenon_download(stream, result->reals, buffers[3], sizeof result->reals));
    assert_ok(tenon_download(stream, result->after, buffers[4], sizeof result->after));
    for (size_t i = 0; i < COUNT_OF(buffers); ++i)
        assert_ok(tenon_free(stream, buffers[i]));
}

static bool reals_agree(const probe *rule, double found, double expected)
{
    if (isnan(expected))
        return isnan(found);
    if (rule->tolerance == 0 || isinf(expected))
        return found == expected && !signbit(found) == !signbit(expected);
    return fabs(found - expected) <= fmax(rule->tolerance * fabs(expected), rule->least);
}

static bool probe_agrees(const program *it, int number, const char *path, const outcome *found,
                         const outcome *expected)
{
    const probe *rule = &it->probes[number];
    for (int visit = 0; visit < PROGRAM_VISITS; ++visit) {
        const int at = number * PROGRAM_VISITS + visit;
        if (found->integers[at] != expected->integers[at])
            print_error("%s:%d: visit %d gives %#" PRIx64 ", and the host %#" PRIx64 "\n", path,
                        rule->line, visit, found->integers[at], expected->integers[at]);
        else if (!reals_agree(rule, found->reals[at], expected->reals[at]))
            print_error("%s:%d: visit %d gives %.17g, and the host %.17g\n", path, rule->line,
                        visit, found->reals[at], expected->reals[at]);
        else
            continue;
        return false;
    }
    return true;
}

bool outcomes_agree(const program *it, const char *path, const outcome *found,
                    const outcome *expected)
{
    int wrong = memcmp(found->after, expected->after, sizeof found->after) != 0;
    if (wrong)
        print_error("%s: after_ differs from the host's\n", path);
    for (int number = 0; number < it->probe_count && wrong < 3; ++number)
        wrong += !probe_agrees(it, number, path, found, expected);
    if (found->total == expected->total && found->extreme == expected->extreme)
        return wrong == 0;
    print_error("%s: the results are %#" PRIx64 " and %.17g, and on the host %#" PRIx64
                " and %.17g\n",
                path, found->total, found->extreme, expected->total, expected->extreme);
    return false;
}
