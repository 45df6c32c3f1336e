#include "lang/entry/entries.h"
#include "lang/entry/includes.h"
#include "lang/token/literal.h"
#include "support/support.h"

#include <string.h>

static void assert_declares(records *read, const char *expected)
{
    text lines = {0};
    manifest_add_lines(&lines, &read->manifest);
    assert_string_equal(text_string(&lines), expected);
    text_release(&lines);
    records_release(read);
}

static void records_are_joined_from_adjacent_literals(void **state)
{
    (void)state;
    records read;
    assert_ok(records_read_text(
        span_of("const char *say = \"tenon-record kernel fake (float x) 1 a.c\";\n"
                "char r[] = \"tenon-record \" \"kernel\" \" \"\n# 7 \"k.c\" 3 4\n\"axpy\" \" \"\n"
                "  \"(int64_t n, __global double const*x)\" \" \" \"6\" \" \" \"my "
                "\\\"dir\\\"/\\303\\251.c\";"),
        &read));
    const record_place place = records_find_place(&read, false, "axpy");
    assert_string_equal(place.file, "my \"dir\"/\303\251.c");
    assert_int_equal(place.line, 6);
    assert_declares(&read, "kernel axpy (int64_t n, const double *x)\n");
}

static void records_are_found_in_a_binary_in_any_order(void **state)
{
    (void)state;
    static const char binary[] = "\177ELF\0\0tenon-record kernel p (__global p *all) 6 k.tn.c\0\377"
                                 "tenon-record struct p (double x, y[2+1]; int8_t c;) 2 k.tn.c\0"
                                 "tenon-record kernel p (__global p *all) 6 k.tn.c";
    records read;
    assert_ok(records_read_binary((span){binary, sizeof binary - 1}, &read));
    assert_int_equal(records_find_place(&read, true, "p").line, 2);
    assert_int_equal(records_find_place(&read, false, "p").line, 6);
    assert_declares(&read, "struct p (double x; double y[3]; int8_t c;)\nkernel p (p *all)\n");
    assert_ok(records_read_binary((span){NULL, 0}, &read));
    assert_declares(&read, "");
}

static void a_fault_is_placed_at_its_own_declaration(void **state)
{
    (void)state;
    static const char binary[] = "tenon-record struct a (b inner;) 9 a.h\0"
                                 "tenon-record struct b (int n;) 4 my b.h";
    records read;
    assert_fails(records_read_binary((span){binary, sizeof binary}, &read), TENON_ERROR_SIGNATURE,
                 "my b.h:4: error: struct \"b\": member \"int n\"");
    records_release(&read);
    assert_fails(records_read_binary(span_of("tenon-record kernel k float x 3 k.c"), &read),
                 TENON_ERROR_SIGNATURE, "parenthesised", "k.c");
    records_release(&read);
}

static void an_unknown_entry_style_is_refused_with_the_known_ones(void **state)
{
    (void)state;
    const entry_style *style = NULL;
    assert_fails(entry_style_find("packd", &style), TENON_ERROR_INVALID_ARGUMENT, "packd",
                 "direct packed");
}

/* A compiler for OpenCL warns of && with a constant operand, in the user's log. */
static void layout_checks_hold_no_logical_operator(void **state)
{
    (void)state;
    records read;
    assert_ok(
        records_read_binary(span_of("tenon-record struct p (int8_t c; double x;) 2 k.c"), &read));
    text checks = {0};
    entries_add_layout_checks(&checks, &read);
    assert_contains(checks.data, "(sizeof(p) == 16)");
    assert_contains(checks.data, "(__builtin_offsetof(p, x) == 8)");
    assert_null(strstr(checks.data, "&&"));
    text_release(&checks);
    records_release(&read);
}

static void every_byte_survives_a_literal(void **state)
{
    (void)state;
    char bytes[512];
    for (size_t i = 0; i < sizeof bytes; ++i)
        bytes[i] = (char)(i % 2 ? '7' : i / 2);
    text literal = {0}, value = {0};
    literal_add(&literal, (span){bytes, sizeof bytes});
    span rest = span_of(literal.data);
    assert_true(literal_read(&rest, &value));
    assert_int_equal(value.length, sizeof bytes);
    assert_memory_equal(value.data, bytes, sizeof bytes);
    text_release(&literal);
    text_release(&value);
}

static tenon_status list_file(void *list, const char *path, bool is_authors)
{
    text_add(list, "%c%s ", is_authors ? '+' : '-', path);
    return TENON_OK;
}

static void only_the_authors_headers_count_as_sources(void **state)
{
    (void)state;
    text list = {0};
    assert_ok(
        includes_walk(span_of("# 0 \"k.c\"\n# 0 \"<command-line>\"\n"
                              "# 1 \"/sdk/runtime.h\" 1\n# 1 \"/sdk/inner.h\" 1\n"
                              "# 2 \"/sdk/runtime.h\" 2\n# 0 \"<command-line>\" 2\n# 1 \"k.c\"\n"
                              "# 1 \"/tenon/kernel.h\" 1\n# 1 \"/sdk/math.h\" 1\n"
                              "# 2 \"/tenon/kernel.h\" 2\n# 2 \"k.c\" 2\n#pragma \"x\" 1\n"
                              "# 1 \"/tenon2/mine.h\" 1\n# 1 \"/usr/float.h\" 1 3 4\n"
                              "# 2 \"/tenon2/mine.h\" 2\n# 1 \"more.h\" 1\n# 10 \"renamed\"\n"),
                      (const char *[]){"/tenon", NULL}, list_file, &list));
    assert_string_equal(list.data, "-/sdk/runtime.h -/sdk/inner.h -/tenon/kernel.h -/sdk/math.h "
                                   "+/tenon2/mine.h -/usr/float.h +more.h ");
    text_release(&list);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(records_are_joined_from_adjacent_literals),
        cmocka_unit_test(records_are_found_in_a_binary_in_any_order),
        cmocka_unit_test(a_fault_is_placed_at_its_own_declaration),
        cmocka_unit_test(an_unknown_entry_style_is_refused_with_the_known_ones),
        cmocka_unit_test(layout_checks_hold_no_logical_operator),
        cmocka_unit_test(every_byte_survives_a_literal),
        cmocka_unit_test(only_the_authors_headers_count_as_sources),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
