/* Small programs to be traced. The suite runs each in a new process of its own executable. */
#ifndef TESTS_TRACE_PROGRAMS_H
#define TESTS_TRACE_PROGRAMS_H

enum {
    MANY_LAUNCHES = 1500,
    PAUSE_MICROSECONDS = 50000
};

/* Gives the exit status. */
int program_run(const char *name);

#endif
