/* Reading the line that says how a variant is launched. A plugin's text is untrusted. */
#include "lang/signature/requirement.h"
#include "support/support.h"

#include <stdlib.h>
#include <string.h>

static const char kernels[] = "struct pair (int32_t e[2];)\n"
                              "kernel a (int64_t n, pair p, float *x, float f)\n"
                              "kernel b (int32_t m)\n";
static manifest declared;
static requirements parsed;

/* From a copy with nothing after it, so that a memory checker sees a read past the end. */
static tenon_status parse_part(const char *lines, size_t length)
{
    static char *copy;
    requirements_release(&parsed);
    free(copy);
    copy = memcpy(malloc(length ? length : 1), lines, length);
    return requirements_parse((span){copy, length}, &declared, &parsed);
}

static tenon_status parse(const char *lines)
{
    return parse_part(lines, strlen(lines));
}

static void a_line_gives_a_shape_and_its_extents(void **state)
{
    (void)state;
    const struct {
        int64_t n;
        int32_t e[2];
        char rest[16];
    } block = {100, {7, 9}, ""};
    const int expected[] = {98, 9, 4};
    assert_ok(parse("inferred a tn_count(x) >= n @ a.c:1\n"
                    "variant a for 256 4 (n - 2, p.e[1], tn_min(4, p.e[0]))\n"
                    "variant b sized 48 1\n"));
    const variant_shape *a = &parsed.variants[0], *b = &parsed.variants[1];
    assert_true(a->kind == VARIANT_FOR && a->group_size == 256 && a->visits == 4 && a->rank == 3);
    assert_true(b->kind == VARIANT_SIZED && b->group_size == 48 && b->visits == 1 && b->rank == 0);
    assert_int_equal(parsed.all.count, 1);
    for (int axis = 0; axis < 3; ++axis) {
        formula_value value = 0;
        assert_true(formula_evaluate(&parsed.formulas.at[a->extents[axis]], (const uint8_t *)&block,
                                     &value));
        assert_int_equal(value, expected[axis]);
    }
    assert_ok(parse("variant b groups 1024 1\n"));
    assert_int_equal(parsed.variants[0].kind, VARIANT_NONE);
}

static void a_damaged_line_is_refused(void **state)
{
    (void)state;
    static const char *const lines[] = {
        "variant\n",
        "variant c for 256 4\n",
        "variant a\n",
        "variant a while 256 4\n",
        "variant a for 256\n",
        "variant a for 0 4\n",
        "variant a for 256 0\n",
        "variant a for -256 4\n",
        "variant a for 1025 4\n",
        "variant a for 4294967552 4\n",
        "variant a for 0x10 4\n",
        "variant a for 256 17\n",
        "variant a groups 256 2\n",
        "variant a for 256 4 n\n",
        "variant a for 256 4 ()\n",
        "variant a for 256 4 (n\n",
        "variant a for 256 4 (n,)\n",
        "variant a for 256 4 (n) (n)\n",
        "variant a for 256 4 (n, n, n, n)\n",
        "variant a for 256 4 (m)\n",
        "variant a for 256 4 (x)\n",
        "variant a for 256 4 (f)\n",
        "variant a for 256 4 (p.e[2])\n",
        "variant a for 256 4 (tn_count(x))\n",
        "variant a for\t256 4\n",
    };
    for (size_t i = 0; i < COUNT_OF(lines); ++i) {
        if (parse(lines[i]) != TENON_ERROR_SIGNATURE)
            fail_msg("it accepts %s", lines[i]);
    }
}

/* Without its extents, a variant would be launched with no tn_tiling. */
static void a_line_that_is_cut_short_is_refused(void **state)
{
    (void)state;
    static const char line[] = "variant a for 256 16 (n - 2, p.e[1])\n";
    for (size_t length = 1; length < strlen(line); ++length)
        assert_int_equal(parse_part(line, length), TENON_ERROR_SIGNATURE);
    assert_ok(parse(line));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_line_gives_a_shape_and_its_extents),
        cmocka_unit_test(a_damaged_line_is_refused),
        cmocka_unit_test(a_line_that_is_cut_short_is_refused),
    };
    if (manifest_parse(kernels, sizeof kernels - 1, &declared) != TENON_OK)
        return EXIT_FAILURE;
    return cmocka_run_group_tests(tests, NULL, NULL);
}
