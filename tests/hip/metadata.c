/* Reads the code object that hipcc made of hidden_arguments.hip for gfx90a:xnack+. */
#include "support/support.h"

#include <metadata.h>
#include <tenon/backend/slots.h>

#include <stdio.h>
#include <stdlib.h>

static uint8_t *bytes;
static size_t size;

static const tenon_parameter parameters[] = {{TENON_PARAMETER_VALUE, 0, 1},
                                             {TENON_PARAMETER_VALUE, 8, 320},
                                             {TENON_PARAMETER_POINTER, 328, 8}};
static const tenon_kernel_signature entry = {.size_bytes = sizeof entry,
                                             .block_bytes = 336,
                                             .parameter_count = 3,
                                             .parameters = parameters,
                                             .symbol = "entry"};

static int read_code_object(void **state)
{
    (void)state;
    static uint8_t whole[1 << 16];
    FILE *file = fopen(support_path("lib/tenon-tests/hidden-arguments.co"), "rb");
    assert_non_null(file);
    size = fread(whole, 1, sizeof whole, file);
    bytes = calloc(size + 1, 1);
    assert_non_null(bytes);
    memcpy(bytes, whole, size);
    return fclose(file);
}

static void hidden_arguments_are_not_parameters(void **state)
{
    (void)state;
    assert_non_null(memmem(bytes, size, "hidden_", strlen("hidden_")));
    assert_ok(metadata_check_layout(bytes, size, &entry));
}

static void the_features_are_part_of_the_target(void **state)
{
    (void)state;
    assert_ok(image_check("gfx90a:xnack+", bytes, size));
    assert_fails(image_check("gfx90a", bytes, size), TENON_ERROR_BAD_PLUGIN, "for gfx90a:xnack+");
    assert_fails(image_check("gfx90a", "text", 4), TENON_ERROR_BAD_PLUGIN,
                 "not an AMD code object");
}

static void damaged_metadata_is_read_within_its_bounds(void **state)
{
    (void)state;
    /* The heads of the longest strings, arrays and maps, and a byte that begins nothing. */
    static const uint8_t changes[] = {0x00, 0xc1, 0xc6, 0xcf, 0xdb, 0xdd, 0xdf, 0xff};
    int refusals = 0;
    for (size_t i = 0; i < size; ++i) {
        const uint8_t original = bytes[i];
        for (size_t c = 0; c < sizeof changes; ++c) {
            bytes[i] = changes[c];
            const tenon_status status = metadata_check_layout(bytes, size, &entry);
            assert_true(status == TENON_OK || status == TENON_ERROR_BAD_PLUGIN);
            refusals += status != TENON_OK;
        }
        bytes[i] = original;
    }
    assert_true(refusals > 100);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(hidden_arguments_are_not_parameters),
        cmocka_unit_test(the_features_are_part_of_the_target),
        cmocka_unit_test(damaged_metadata_is_read_within_its_bounds),
    };
    const int failures = cmocka_run_group_tests(tests, read_code_object, NULL);
    free(bytes);
    return failures;
}
