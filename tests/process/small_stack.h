/* Running part of a test on a thread that has 64 KB of stack. */
#ifndef TESTS_PROCESS_SMALL_STACK_H
#define TESTS_PROCESS_SMALL_STACK_H

#include "support/support.h"

#include <limits.h>
#include <pthread.h>

static inline void on_small_stack(void *(*body)(void *), void *argument)
{
    /* Thread-local variables are taken out of a thread's stack, so support_path's are added. */
    const size_t bytes = (64 << 10) + 8 * PATH_MAX;
    const size_t least = (size_t)PTHREAD_STACK_MIN;
    pthread_t thread;
    pthread_attr_t attributes;
    assert_int_equal(pthread_attr_init(&attributes), 0);
    assert_int_equal(pthread_attr_setstacksize(&attributes, bytes > least ? bytes : least), 0);
    assert_int_equal(pthread_create(&thread, &attributes, body, argument), 0);
    assert_int_equal(pthread_join(thread, NULL), 0);
    assert_int_equal(pthread_attr_destroy(&attributes), 0);
}

#endif
