/* The core's small utilities. */
#include "base/hash.h"
#include "base/suggest.h"
#include "base/text.h"
#include "support/support.h"

#include <tenon/failure.h>

#include <string.h>

static void assert_digest(hash_digest digest, const char *expected)
{
    char hex[HASH_HEX_BYTES];
    hash_to_hex(digest, hex);
    assert_string_equal(hex, expected);
}

/* The expected values are those of `b2sum -l 256`. */
static void the_hash_is_blake2b_however_the_input_is_cut(void **state)
{
    (void)state;
    char letters[1000];
    memset(letters, 'a', sizeof letters);
    assert_digest(hash_of("", 0),
                  "0e5751c026e543b2e8ab2eb06099daa1d1e5df47778f7787faab45cdf12fe3a8");
    assert_digest(hash_of(letters, 128),
                  "ae2aa48507885c4c950fb809b2076f959cde9f8ea6da260d9a3587df33dac450");
    for (size_t cut = 0; cut <= sizeof letters; cut += 8) {
        hash_state parts = hash_begin();
        hash_add(&parts, letters, cut);
        hash_add(&parts, letters + cut, sizeof letters - cut);
        assert_digest(hash_end(&parts),
                      "e00b0ddbf1e2cdaf5c898e1a5e8826ea3a2c339bcf2a478da2e5fca9ff126672");
    }
}

static void only_a_near_name_is_suggested(void **state)
{
    (void)state;
    suggestion near = {.typed = "Scael"};
    suggestion_offer(&near, "shift");
    assert_null(near.best);
    suggestion_offer(&near, "scale");
    suggestion_offer(&near, "scales");
    assert_string_equal(near.best, "scale");
}

static void a_name_from_outside_cannot_forge_a_line(void **state)
{
    (void)state;
    text line = {0};
    text_add_printable(&line, "a\nb\x1b");
    assert_string_equal(text_string(&line), "a\\x0ab\\x1b");
    text_release(&line);
}

static void a_message_may_quote_the_last_one_and_is_cut_visibly(void **state)
{
    (void)state;
    tenon_error_set("inner");
    tenon_error_set("outer: %s", tenon_last_error());
    assert_string_equal(tenon_last_error(), "outer: inner");
    tenon_error_set("%*s", 100000, "");
    assert_contains(tenon_last_error(), "the rest is cut");
}

static void every_status_has_its_name(void **state)
{
    (void)state;
    assert_string_equal(tenon_status_name(TENON_OK), "TENON_OK");
    for (int status = 1; status <= TENON_ERROR_IO; ++status)
        assert_contains(tenon_status_name((tenon_status)status), "TENON_ERROR_");
    assert_contains(tenon_status_name((tenon_status)999), "unknown");
}

static void the_first_failure_keeps_its_own_message(void **state)
{
    (void)state;
    tenon_failure first = tenon_failure_begin(TENON_OK);
    tenon_failure_keep(&first, TENON_FAIL(TENON_ERROR_IO, "the disk is 100%% full of %%s"));
    tenon_failure_keep(&first, TENON_OK);
    tenon_failure_keep(&first, TENON_FAIL(TENON_ERROR_DRIVER, "the clean-up failed too"));
    assert_int_equal(tenon_failure_end(&first), TENON_ERROR_IO);
    assert_string_equal(tenon_last_error(), "the disk is 100% full of %s");

    tenon_error_set("left alone");
    assert_int_equal(tenon_failure_end(&first), TENON_OK);
    assert_string_equal(tenon_last_error(), "left alone");
}

static void a_failure_whose_message_found_no_memory_does_not_borrow_a_later_one(void **state)
{
    (void)state;
    tenon_failure first = {TENON_ERROR_IO, NULL};
    tenon_failure_keep(&first, TENON_FAIL(TENON_ERROR_DRIVER, "the clean-up failed too"));
    assert_fails(tenon_failure_end(&first), TENON_ERROR_IO, "TENON_ERROR_IO", "no memory");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_hash_is_blake2b_however_the_input_is_cut),
        cmocka_unit_test(only_a_near_name_is_suggested),
        cmocka_unit_test(a_name_from_outside_cannot_forge_a_line),
        cmocka_unit_test(a_message_may_quote_the_last_one_and_is_cut_visibly),
        cmocka_unit_test(every_status_has_its_name),
        cmocka_unit_test(the_first_failure_keeps_its_own_message),
        cmocka_unit_test(a_failure_whose_message_found_no_memory_does_not_borrow_a_later_one),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
