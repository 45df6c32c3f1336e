/* Running another program, with no shell. */
#ifndef CPU_PROCESS_H
#define CPU_PROCESS_H

#include <tenon/plugin.h>

#include <limits.h>
#include <stdbool.h>

typedef struct process_outcome {
    /* False also if the exit status is lost, as it is when the application ignores SIGCHLD or reaps
     * every child. What the program left behind must then decide. */
    bool failed;
    char said[12288]; /* the start of its output and errors */
} process_outcome;

/* The file that a program's name stands for, by PATH unless it holds a slash. */
bool process_find(const char *name, char path[PATH_MAX]);

/* Waits for the program. One that cannot be started is TENON_ERROR_UNSUPPORTED. */
tenon_status process_run(const char *const *arguments, process_outcome *outcome);

#endif
