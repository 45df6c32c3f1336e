/* Runs "tenon check" as a user would. */
#ifndef TESTS_CHECK_COMMAND_H
#define TESTS_CHECK_COMMAND_H

#include "support/support.h"

/* The output of the latest run, standard error included. */
static char check_output[1 << 16];

/* Takes the words after "check", and gives the exit status. */
#define RUN_CHECK(...)                                                                  \
    support_run_tenon((const char *const[]){"tenon", "check", __VA_ARGS__, NULL}, NULL, \
                      check_output, check_output, sizeof check_output)

#endif
