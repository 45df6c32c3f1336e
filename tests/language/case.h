/* A kernel source whose first comment says what must come of it. cases/README.md has the format. */
#ifndef TESTS_LANGUAGE_CASE_H
#define TESTS_LANGUAGE_CASE_H

#include "support/support.h"

enum {
    CASE_ELEMENTS = 1000, /* n, and the length of y */
    CASE_MAX_RESULTS = 8,
    CASE_MAX_MARKS = 32
};

typedef struct language_case {
    const char *path;
    tenon_range range;
    double elements[CASE_ELEMENTS], results[CASE_MAX_RESULTS];
    size_t element_count, result_count;
    int marked_lines[CASE_MAX_MARKS]; /* a case with any must be refused */
    size_t mark_count;
    char says[256]; /* empty if the refusal is one that the switch lifts */
} language_case;

/* Fails the current test if the file is no case. */
void case_read(const char *path, language_case *it);

/* Launches the module's kernel, and asserts that it gives the case's values. */
void case_assert_values(const language_case *it, tenon_device *device, tenon_module *module);

/* Asserts that the message of a failed build names a marked line, in Tenon's words. */
void case_assert_refusal(const language_case *it, const char *message);

/* The macro that gives a source the rules of Tenon 1.0. */
#define OLD_LANGUAGE_SWITCH "TN_LANGUAGE_1_0"

#endif
