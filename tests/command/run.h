/* Runs bin/tenon, without a shell. */
#ifndef TESTS_COMMAND_RUN_H
#define TESTS_COMMAND_RUN_H

#include "plugin/forge/forge.h"

/* What the latest run wrote to standard output and standard error. */
extern char output[1 << 17], errors[1 << 17];

/* Gives the exit status. Output goes to `output_file` instead, unless that is null. */
int run_tenon(const char *output_file, const char *const *words);

#define TENON(...) run_tenon(NULL, (const char *const[]){"tenon", __VA_ARGS__, NULL})

/* The output is one JSON value, by RFC 8259. Then it leaves out the white space between tokens. */
void assert_json_output(void);

#endif
