/* Running part of a test in a process of its own. */
#ifndef TESTS_PROCESS_CHILD_H
#define TESTS_PROCESS_CHILD_H

#include "support/support.h"

#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

enum {
    CHILD_SECONDS = 120
};

/* Gives the exit status of `body`, and fails the test if the child crashes or hangs. `finish` is
 * exit or _exit. */
static inline int in_child(int (*body)(long), long argument, void (*finish)(int))
{
    fflush(NULL);
    const pid_t child = fork();
    assert_true(child >= 0);
    if (child == 0) {
        /* cmocka would catch a crash or a failed assertion, and carry on with the other tests. */
        setenv("CMOCKA_TEST_ABORT", "1", 1);
        signal(SIGSEGV, SIG_DFL);
        signal(SIGBUS, SIG_DFL);
        alarm(CHILD_SECONDS);
        finish(body(argument));
    }
    int status = 0;
    assert_int_equal(waitpid(child, &status, 0), child);
    if (!WIFEXITED(status))
        fail_msg("the child for %ld ended with signal %d", argument, WTERMSIG(status));
    return WEXITSTATUS(status);
}

#endif
