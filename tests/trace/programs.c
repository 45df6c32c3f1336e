#include "programs.h"

#include "graph/fixture.h"

#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

static tenon_buffer start(const char *label, int64_t count)
{
    device = support_open();
    stream = tenon_device_stream(device);
    return zeros(label, TENON_I32, count);
}

static void everything(void)
{
    tenon_trace_name_process("rank 7");
    const tenon_buffer x = start("\"a\\b\"\n\t\xc3\xa9\xff\xed\xa0\x80", 4);
    const tenon_buffer y = zeros("y", TENON_I32, 4);
    int32_t host[4] = {0};
    char long_name[1000] = "";
    for (size_t i = 0; i + 2 < sizeof long_name; i += 2)
        memcpy(long_name + i, "\xc3\xa9", 3);
    tenon_trace_end(tenon_trace_begin(), "compile", long_name);
    assert_ok(tenon_upload(stream, y, host, sizeof host));
    assert_ok(tenon_copy(stream, x, y));
    assert_ok(tenon_download(stream, host, y, sizeof host));
    assert_ok(tenon_graph_begin(stream));
    add(1, x, y);
    assert_ok(tenon_graph_replay(stream, end()));
    assert_ok(tenon_free(stream, y));
    assert_ok(tenon_device_close(device));
}

/* A small launch, a pause, then a large one that nothing waits for. */
static void uneven(void)
{
    const tenon_buffer x = start("x", 1 << 24);
    add(1, x, x);
    add(1, x, part(x, 0, 1));
    assert_ok(tenon_sync(stream));
    add(1, x, part(x, 0, 1));
    usleep(PAUSE_MICROSECONDS);
    add(1, x, x);
    assert_ok(tenon_device_close(device));
}

static void left_open(void)
{
    const tenon_buffer x = start("x", 1);
    add(1, x, x);
    assert_ok(tenon_sync(stream));
    for (int i = 1; i < MANY_LAUNCHES; ++i)
        add(1, x, x);
}

static void killed(void)
{
    const tenon_buffer x = start("x", 1);
    add(1, x, x);
    assert_ok(tenon_sync(stream));
    add(1, x, x);
    _exit(EXIT_SUCCESS);
}

static void in_a_child(void (*body)(void))
{
    int status = 0;
    const pid_t child = fork();
    if (child == 0) {
        body();
        exit(EXIT_SUCCESS);
    }
    assert_int_equal(waitpid(child, &status, 0), child);
    assert_int_equal(status, 0);
}

static void add_to_the_trace(void)
{
    tenon_trace_name_process("child");
    tenon_trace_end(tenon_trace_begin(), "child", "child");
}

static void forks(void)
{
    in_a_child(killed);
    in_a_child(killed);
    const tenon_buffer x = start("x", 1);
    add(1, x, x);
    if (strcmp(tenon_device_describe(device)->backend, "cpu") == 0)
        in_a_child(add_to_the_trace);
    assert_ok(tenon_device_close(device));
}

static void run_again(void)
{
    execl("/proc/self/exe", "trace", "killed", (char *)NULL);
    abort();
}

/* One new process has come and gone before this one opens its device, and one follows. */
static void spawns(void)
{
    usleep(PAUSE_MICROSECONDS);
    in_a_child(run_again);
    const tenon_buffer x = start("x", 1);
    add(1, x, x);
    in_a_child(run_again);
    assert_ok(tenon_device_close(device));
}

static void unwritable(void)
{
    assert_fails(tenon_device_open(NULL, &device), TENON_ERROR_IO, "TENON_TRACE",
                 "absent/run.json");
}

static void full_disk(void)
{
    const tenon_buffer x = start("x", 1);
    add(1, x, x);
    assert_ok(tenon_sync(stream));
    signal(SIGXFSZ, SIG_IGN);
    assert_int_equal(setrlimit(RLIMIT_FSIZE, &(struct rlimit){10000, 10000}), 0);
    for (int i = 1; i < 200; ++i)
        add(1, x, x);
    assert_int_equal(last_of(x), 200);
    assert_fails(tenon_device_close(device), TENON_ERROR_IO, "run.json is incomplete");
}

int program_run(const char *name)
{
    static const struct {
        const char *name;
        void (*body)(void);
    } programs[] = {{"everything", everything}, {"uneven", uneven},      {"left_open", left_open},
                    {"killed", killed},         {"forks", forks},        {"spawns", spawns},
                    {"unwritable", unwritable}, {"full_disk", full_disk}};
    for (size_t i = 0; i < COUNT_OF(programs); ++i) {
        if (strcmp(name, programs[i].name) == 0) {
            programs[i].body();
            return EXIT_SUCCESS;
        }
    }
    return EXIT_FAILURE;
}
