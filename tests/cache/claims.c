/* The claim by which one compilation makes others of the same source wait, when threads compile at
 * once. A compiler that waits for a file keeps a claim open for as long as a test needs it. */
#include "compile/fixture.h"
#include "process/child.h"

#include <fcntl.h>
#include <limits.h>
#include <pthread.h>

enum {
    POLL_MICROSECONDS = 2000,
    MOST_POLLS = 30000
};

typedef struct compilation {
    pthread_t thread;
    tenon_status status;
    tenon_origin origin;
} compilation;

static const char *folder;

static void *compile_slow_source(void *argument)
{
    compilation *self = argument;
    tenon_module *made = NULL;
    self->status = tenon_module_compile(device, PREFIX KERNEL("slow"), NULL, &made);
    if (self->status == TENON_OK)
        self->status = tenon_module_origin(made, &self->origin);
    return NULL;
}

static void start(compilation *self)
{
    assert_int_equal(pthread_create(&self->thread, NULL, compile_slow_source, self), 0);
}

static void wait_for_file(const char *name)
{
    for (int polls = 0; access(path_in(folder, name), F_OK) != 0; ++polls) {
        assert_true(polls < MOST_POLLS);
        usleep(POLL_MICROSECONDS);
    }
}

/* Returns once the thread is in the compiler. Only that first run waits, until finish(). */
static void start_and_hold(compilation *self, void **state)
{
    folder = *state;
    use_compiler(
        "cd \"$TENON_CACHE_DIR\" && [ \"$1\" != --version ] && mkdir entered 2>/dev/null &&\n"
        "    for i in $(seq 6000); do [ -e go ] && break; sleep 0.01; done\n"
        "cd - >/dev/null && exec cc \"$@\"");
    start(self);
    wait_for_file("entered");
}

static tenon_origin finish(compilation *self)
{
    write_text(folder, "go", "");
    assert_int_equal(pthread_join(self->thread, NULL), 0);
    assert_ok(self->status);
    return self->origin;
}

/* Runs in a child, and so sees the claims as another process does. */
static int is_anything_claimed(long unused)
{
    (void)unused;
    const int claims = open(path_in(folder, "tenon-claims"), O_RDWR);
    struct flock whole = {.l_type = F_WRLCK, .l_whence = SEEK_SET};
    assert_int_equal(fcntl(claims, F_GETLK, &whole), 0);
    return whole.l_type != F_UNLCK;
}

static void a_claim_outlasts_the_compilation_of_another_thread(void **state)
{
    compilation slow;
    start_and_hold(&slow, state);
    const tenon_status quick = compile(PREFIX KERNEL("quick"), NULL);
    const bool is_claimed = in_child(is_anything_claimed, 0, _exit);
    assert_int_equal(finish(&slow), TENON_ORIGIN_COMPILER);
    assert_ok(quick);
    assert_true(is_claimed);
    assert_false(in_child(is_anything_claimed, 0, _exit));
}

static void threads_with_one_source_compile_it_once(void **state)
{
    compilation first, second;
    start_and_hold(&first, state);
    start(&second);
    /* This gives the second thread the time to reach the claim. */
    const tenon_status quick = compile(PREFIX KERNEL("quick"), NULL);
    const tenon_origin origins[] = {finish(&first), finish(&second)};
    assert_ok(quick);
    assert_int_equal(origins[0], TENON_ORIGIN_COMPILER);
    assert_int_equal(origins[1], TENON_ORIGIN_CACHE);
}

static void a_child_that_was_forked_meanwhile_does_not_keep_the_claim(void **state)
{
    compilation slow;
    start_and_hold(&slow, state);
    const pid_t child = fork();
    assert_true(child >= 0);
    if (child == 0) {
        sleep(CHILD_SECONDS);
        _exit(0);
    }
    finish(&slow);
    const bool is_claimed = in_child(is_anything_claimed, 0, _exit);
    kill(child, SIGKILL);
    assert_int_equal(waitpid(child, NULL, 0), child);
    assert_false(is_claimed);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        WITH_NEW_CACHE(a_claim_outlasts_the_compilation_of_another_thread),
        WITH_NEW_CACHE(threads_with_one_source_compile_it_once),
        WITH_NEW_CACHE(a_child_that_was_forked_meanwhile_does_not_keep_the_claim),
    };
    return RUN_ON_CPU(tests);
}
