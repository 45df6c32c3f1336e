#include "lang/signature/extent.h"
#include "lang/signature/type.h"
#include "parse.h"

#include <pthread.h>
#include <stdio.h>

#define WIDTH 2
TN_STRUCT(inner, (int8_t flag; double x, y[WIDTH + 1];));
TN_STRUCT(outer, (int16_t id; inner grid[2][3]; tn_c64 z; uint8_t last;));

static tenon_type type_of_first_parameter(const char *lines)
{
    manifest parsed;
    assert_ok(parse(lines, &parsed));
    const tenon_type type = parsed.kernels->parameters->type;
    manifest_release(&parsed);
    return type;
}

static void members_lie_where_the_compiler_puts_them(void **state)
{
    (void)state;
    const type_info *info = type_find(TENON_STRUCT(outer));
    assert_non_null(info);
    assert_string_equal(info->members, "(int16_t id; inner grid[2][3]; tn_c64 z; uint8_t last;)");
    assert_int_equal(info->size_bytes, sizeof(outer));
    assert_int_equal(info->align_bytes, _Alignof(outer));
    assert_int_equal(info->member[1].offset_bytes, offsetof(outer, grid));
    assert_int_equal(info->member[2].offset_bytes, offsetof(outer, z));
    assert_int_equal(info->member[3].offset_bytes, offsetof(outer, last));
    assert_int_equal(info->member[1].type, TENON_STRUCT(inner));
    assert_string_equal(tenon_type_name(TENON_STRUCT(inner)), "inner");
}

#define OUTER \
    "kernel k (outer *p)\nstruct outer (int16_t id;inner grid[2][3];tn_c64 z;uint8_t last;)\n"

static void a_type_is_its_name_and_all_that_it_holds(void **state)
{
    (void)state;
    const tenon_type host = TENON_STRUCT(outer);
    assert_int_equal(
        type_of_first_parameter(OUTER "struct inner (int8_t flag; double x; double y[3];)"), host);
    assert_int_not_equal(
        type_of_first_parameter(OUTER "struct inner (int8_t flag; int64_t x; double y[3];)"), host);
    assert_int_not_equal(
        type_of_first_parameter(OUTER "struct inner (int8_t flag; double y, x[3];)"), host);
    assert_int_not_equal(
        type_of_first_parameter("kernel k (twin p)\nstruct twin (int8_t flag; double x, y[3];)"),
        TENON_STRUCT(inner));
}

static void extents_have_the_compilers_value(void **state)
{
    (void)state;
#define EXTENT(expression)        \
    {                             \
#expression, (expression) \
    }
    static const struct {
        const char *expression;
        uint32_t value;
    } cases[] = {EXTENT(2 + 3 * 4),     EXTENT((2 + 3) * 4),    EXTENT(20 - 5 - 3),
                 EXTENT(64 / 4 / 2),    EXTENT(1 - 2 + 3),      EXTENT(0x1F % 010),
                 EXTENT(1U << (2 + 1)), EXTENT(256L >> 2 >> 1), EXTENT(((7)))};
    uint32_t value = 0;
    for (size_t i = 0; i < COUNT_OF(cases); ++i) {
        assert_true(extent_evaluate(span_of(cases[i].expression), &value));
        assert_int_equal(value, cases[i].value);
    }
    assert_true(extent_evaluate(span_of("1 << 2 + 1"), &value));
    assert_int_equal(value, 8);
    static const char *const refused[] = {"",
                                          "0",
                                          "1-2",
                                          "N",
                                          "1/0",
                                          "08",
                                          "2.0",
                                          "1 2",
                                          "(1",
                                          "1)",
                                          "1+",
                                          "1<2",
                                          "1<<31",
                                          "65536*65536",
                                          "4294967297",
                                          "(1-3u)/2+5",
                                          "sizeof(double)"};
    for (size_t i = 0; i < COUNT_OF(refused); ++i)
        assert_false(extent_evaluate(span_of(refused[i]), &value));
}

static void faulty_structs_are_refused_by_member(void **state)
{
    (void)state;
    static const refusal cases[] = {
        {"struct s (double x; int n;)", "struct \"s\": member \"int n\"", "int32_t"},
        {"struct s (double *p;)", "double *p", "pointer"},
        {"struct s (uint8_t b : 3;)", "b : 3", "bit-field"},
        {"struct s (double x[N];)", "\"x\"", "enumerator"},
        {"struct s (double x[65536][65536][65536][65536];)", "\"x\"", "16777216 bytes"},
        {"struct s (int8_t x[1][1][1][1][1][1][1][1][1];)", "\"x\"", "8 extents"},
        {"struct s (double x)", "double x", "semicolon"},
        {"struct s (double x, x;)", "\"x\"", "two members"},
        {"struct s ()", "\"s\"", "no members"},
        {"struct s (t a;)\nstruct t (s b;)", "struct", "contains itself"},
        {"struct s (float a;)\nstruct s (double a;)", "\"s\"", "twice"},
        {"struct tn_c64 (double a;)", "tn_c64", "Tenon's types"},
        {"struct tn_result_float (double a;)", "tn_result_float", "Tenon's types"},
    };
    assert_refusals(cases, COUNT_OF(cases));
    assert_ok(parse_repeated("struct s (", "int8_t m#;", 256, ")"));
    assert_fails(parse_repeated("struct s (", "int8_t m#;", 257, ")"), TENON_ERROR_SIGNATURE,
                 "256 members");
    assert_fails(parse_repeated("", "struct s# (float x;)\n", 1025, ""), TENON_ERROR_SIGNATURE,
                 "1024 structs");
}

static void a_faulty_host_struct_is_a_type_that_explains_itself(void **state)
{
    (void)state;
    tenon_struct padded = {"padded", "(double x;)", 16, NULL, 0, 0};
    tenon_struct plain = {"plain", "(long x;)", 8, NULL, 0, 0};
    plain.earlier = &plain;
    const tenon_type too_large = tenon_struct_type(&padded), unknown = tenon_struct_type(&plain);
    assert_int_equal(tenon_type_size(too_large), 0);
    assert_fails(type_refuse(too_large), TENON_ERROR_INVALID_ARGUMENT, "padded", "16 bytes",
                 "take 8");
    assert_fails(type_refuse(unknown), TENON_ERROR_INVALID_ARGUMENT, "long x", "int64_t");
    assert_fails(type_refuse(tenon_struct_type(NULL)), TENON_ERROR_INVALID_ARGUMENT, "null");
    assert_null(type_find(0));
    assert_null(type_find(UINT32_MAX));
}

enum {
    THREADS = 4,
    RACED_TYPES = 2000
};

static void *declare_all(void *types)
{
    for (int i = 0; i < RACED_TYPES; ++i) {
        char name[32];
        snprintf(name, sizeof name, "raced%d", i);
        ((tenon_type *)types)[i] =
            tenon_struct_type(&(tenon_struct){name, "(float x;)", 4, NULL, 0, 0});
    }
    return NULL;
}

static void threads_that_declare_one_struct_get_one_type(void **state)
{
    (void)state;
    static tenon_type types[THREADS][RACED_TYPES];
    pthread_t threads[THREADS];
    for (int t = 0; t < THREADS; ++t)
        assert_int_equal(pthread_create(&threads[t], NULL, declare_all, types[t]), 0);
    for (int t = 0; t < THREADS; ++t) {
        assert_int_equal(pthread_join(threads[t], NULL), 0);
        assert_memory_equal(types[t], types[0], sizeof *types);
    }
    assert_string_equal(tenon_type_name(types[0][1999]), "raced1999");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(members_lie_where_the_compiler_puts_them),
        cmocka_unit_test(a_type_is_its_name_and_all_that_it_holds),
        cmocka_unit_test(extents_have_the_compilers_value),
        cmocka_unit_test(faulty_structs_are_refused_by_member),
        cmocka_unit_test(a_faulty_host_struct_is_a_type_that_explains_itself),
        cmocka_unit_test(threads_that_declare_one_struct_get_one_type),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
