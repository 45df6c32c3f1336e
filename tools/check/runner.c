#include "runner.h"

#include "kernels/shared.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static check_topic *topics;

void check_register(check_topic *topic)
{
    check_topic **place = &topics;
    while (*place && strcmp((*place)->name, topic->name) < 0)
        place = &(*place)->next;
    topic->next = *place;
    *place = topic;
}

const check_topic *check_topics(void)
{
    return topics;
}

#define SET_DETAIL(runner, format)                                                   \
    do {                                                                             \
        va_list values;                                                              \
        va_start(values, format);                                                    \
        (void)vsnprintf((runner)->detail, sizeof((runner)->detail), format, values); \
        va_end(values);                                                              \
    } while (0)

static _Noreturn void end_case(check_run *run, check_verdict verdict)
{
    check_runner *runner = (check_runner *)run;
    runner->verdict = verdict;
    longjmp(runner->escape, 1);
}

void check_fail(check_run *run, const char *format, ...)
{
    SET_DETAIL((check_runner *)run, format);
    end_case(run, CHECK_FAILED);
}

void check_unsupported(check_run *run, const char *format, ...)
{
    SET_DETAIL((check_runner *)run, format);
    end_case(run, CHECK_UNSUPPORTED);
}

void check_skip(check_run *run, const char *format, ...)
{
    SET_DETAIL((check_runner *)run, format);
    end_case(run, CHECK_SKIPPED);
}

void check_note(check_run *run, const char *format, ...)
{
    SET_DETAIL((check_runner *)run, format);
}

void check_status(check_run *run, tenon_status found, tenon_status expected, const char *call)
{
    ((check_runner *)run)->status = found;
    if (found == expected)
        return;
    const int name_length = (int)strcspn(call, "(");
    if (expected == TENON_OK)
        check_fail(run, "%.*s gave %s: %s", name_length, call, tenon_status_name(found),
                   tenon_last_error());
    check_fail(run, "%.*s gave %s, expected %s", name_length, call, tenon_status_name(found),
               tenon_status_name(expected));
}

static void open_device(check_run *run)
{
    check_runner *runner = (check_runner *)run;
    runner->status = tenon_device_open(runner->selector, &run->device);
    CHECK_THAT(run, runner->status == TENON_OK, "%s", tenon_last_error());
    run->info = tenon_device_describe(run->device);
    run->stream = tenon_device_stream(run->device);
    memcpy(runner->device_id, run->info->id, sizeof runner->device_id);
    runner->selector = runner->device_id;
    runner->status = tenon_module_load(run->device, "check", &run->module);
    if (runner->status != TENON_OK)
        check_fail(run, "%s\nthe suite's kernels are built by tenon_add_check(BACKEND %s)",
                   tenon_last_error(), run->info->backend);
}

static tenon_status close_device(check_run *run)
{
    const tenon_status status = tenon_device_close(run->device);
    run->device = NULL;
    run->module = NULL;
    return status;
}

void check_reopen(check_run *run)
{
    CHECK_OK(run, close_device(run));
    open_device(run);
}

/* The kernels say what they were built with by their presence, so that a backend too faulty to run
 * any cannot pass for one that merely lacks a feature. */
static const struct feature {
    uint32_t bit;
    const char *kernel, *name;
} features[] = {
    {CHECK_FP64, "has_fp64", "double precision"},
    {CHECK_ATOMIC64, "has_atomic64", "64-bit atomics"},
};

static void find_features(check_run *run)
{
    for (size_t i = 0; i < CHECK_COUNT(features); ++i) {
        tenon_kernel *kernel;
        const tenon_status status = tenon_kernel_get(run->module, features[i].kernel, &kernel);
        if (status == TENON_OK)
            run->features |= features[i].bit;
        else if (status != TENON_ERROR_NOT_FOUND && status != TENON_ERROR_UNSUPPORTED)
            check_status(run, status, TENON_OK, "tenon_kernel_get");
    }
}

static void attempt(check_runner *runner, const check_case *entry)
{
    check_run *run = &runner->run;
    if (setjmp(runner->escape))
        return;
    if (!run->device)
        open_device(run);
    for (size_t i = 0; i < CHECK_COUNT(features); ++i)
        if (entry->needs & features[i].bit & ~run->features)
            check_unsupported(run, "the kernels for this device have no %s", features[i].name);
    run->variant = entry->variant;
    entry->body(run);
}

static void finish(check_runner *runner)
{
    if (setjmp(runner->escape))
        return;
    CHECK_OK(&runner->run, tenon_sync(runner->run.stream));
    check_release_buffers(runner);
}

void check_runner_run(check_runner *runner, const check_case *entry)
{
    runner->verdict = CHECK_PASSED;
    runner->detail[0] = '\0';
    runner->random_state = 0;
    attempt(runner, entry);
    if (runner->verdict != CHECK_FAILED)
        finish(runner);
    /* A fault sticks to its stream, and the case may have left streams and events behind. */
    if (runner->verdict == CHECK_FAILED)
        (void)close_device(&runner->run);
    while (runner->holdings) {
        check_holding *holding = runner->holdings;
        runner->holdings = holding->earlier;
        free(holding);
    }
}

tenon_status check_runner_start(check_runner *runner, const char *selector, check_effort effort)
{
    *runner = (check_runner){.run.effort = effort, .selector = selector};
    check_runner_run(runner, &(const check_case){.body = find_features});
    return runner->status;
}

void check_runner_stop(check_runner *runner)
{
    (void)close_device(&runner->run);
}
