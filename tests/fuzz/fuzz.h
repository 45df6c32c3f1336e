/* What the libFuzzer targets share. */
#ifndef TESTS_FUZZ_FUZZ_H
#define TESTS_FUZZ_FUZZ_H

#include <tenon/tenon.h>

#include <stdlib.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

/* A broken rule is a finding, as a crash is. */
#define EXPECT(condition) ((condition) ? (void)0 : abort())

#endif
