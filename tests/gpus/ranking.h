/* Assertions on the tag rules of the backend whose tags.c is linked. */
#ifndef TESTS_GPUS_RANKING_H
#define TESTS_GPUS_RANKING_H

#include "support/support.h"

#include <tenon/backend/slots.h>

/* Each list ends in null. */
static inline void assert_spellings(const char *const *valid, const char *const *invalid)
{
    for (; *valid; ++valid)
        assert_ok(tag_check(*valid));
    for (; *invalid; ++invalid)
        assert_fails(tag_check(*invalid), TENON_ERROR_INVALID_ARGUMENT, *invalid);
}

static inline void assert_best_first(const char *device, const char *const *tags)
{
    for (int64_t previous = INT64_MAX, rank = 0; *tags; ++tags, previous = rank) {
        assert_ok(tag_rank(*tags, device, &rank));
        assert_true(rank < previous);
    }
}

#define assert_mismatch(tag, device, reason) \
    assert_fails(tag_rank(tag, device, &(int64_t){0}), TENON_ERROR_ARCH_MISMATCH, reason)
#define assert_no_device_tag(tag, device) \
    assert_fails(tag_rank(tag, device, &(int64_t){0}), TENON_ERROR_INVALID_ARGUMENT, device)
#define LIST(...) ((const char *const[]){__VA_ARGS__, NULL})

#endif
