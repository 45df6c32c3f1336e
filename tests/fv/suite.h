/* What the files of the fv suite share. */
#ifndef TESTS_FV_SUITE_H
#define TESTS_FV_SUITE_H

#include "trial.h"

extern tenon_device *device;
extern tenon_stream *stream;
extern tenon_fv euler_2d;

/* The text of mixed.tn.c. */
extern const char mixed_source_text[];

extern const uint32_t realisations[3];

/* Compiles a specialisation with the defines that follow, and asserts success. */
#define compiled(source, ...) compile_or_fail(source, (const char *const[]){__VA_ARGS__, NULL})
tenon_fv compile_or_fail(const char *source, const char *const *defines);

/* Each gives the number of failures. */
int test_agreement(void);
int test_solutions(void);
int test_submission(void);
int test_refusals(void);

#endif
