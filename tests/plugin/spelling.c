/* Sets as people type them, and the symbol that spells one. */
#include "loader/plugin/spelling.h"

#include "plugin/forge/forge.h"

#include <stdlib.h>
#include <string.h>

static tenon_status try_set(const char *typed, const char **canonical)
{
    text set = {0};
    const tenon_status status = spelling_add_set(&set, typed);
    *canonical = keep("%s", text_string(&set));
    text_release(&set);
    return status;
}

static const char *symbol_of(const char *name, const char *backend, const char *typed)
{
    const char *set;
    assert_ok(try_set(typed, &set));
    text symbol = {0};
    spelling_add_symbol(&symbol, 1, name, backend, set);
    const char *kept = keep("%s", text_string(&symbol));
    text_release(&symbol);
    return kept;
}

static void symbols_are_readable(void **state)
{
    (void)state;
    assert_string_equal(symbol_of("vec", "cuda", "sm_90a sm_80"),
                        "tenon_abi1__vec__cuda__sm_80__sm_90a");
    assert_string_equal(symbol_of("a__b_", "hip", "gfx90a:xnack+,gfx11-generic,cl1.2"),
                        "tenon_abi1__a_U_b_U__hip__cl1_D2__gfx11_Mgeneric__gfx90a_Cxnack_P");
}

static void sets_that_sums_or_suffixes_confuse_differ(void **state)
{
    (void)state;
    assert_string_not_equal(symbol_of("v", "cuda", "sm_90"), symbol_of("v", "cuda", "sm_90a"));
    assert_string_not_equal(symbol_of("v", "cuda", "sm_75,sm_100,sm_120"),
                            symbol_of("v", "cuda", "sm_86,sm_89,sm_120"));
}

static void lists_as_people_type_them_give_the_clean_form(void **state)
{
    (void)state;
    static const char *const typed[] = {
        "sm_80,sm_90a",        "sm_90a,sm_80",      "SM_80 Sm_90A",      "sm_80;sm_90a;",
        " ,sm_90a ,, sm_80\t", "sm_80\nsm_90a\r\n", "sm_80,sm_90a,SM_80"};
    for (size_t i = 0; i < COUNT_OF(typed); ++i) {
        const char *set;
        assert_ok(try_set(typed[i], &set));
        assert_string_equal(set, "sm_80,sm_90a");
    }
}

static void faulty_lists_are_refused_with_the_cause(void **state)
{
    (void)state;
    const char *set;
    const char *many = "";
    for (int i = 0; i < 64; ++i)
        many = keep("%s,t%d", many, i);
    assert_ok(try_set(many, &set));
    const char *const cases[][2] = {
        {" ,; ", "is empty"},
        {"sm_80,$GPU_CC", "\"$GPU_CC\" is a variable that was not expanded"},
        {"\"sm_80\"", "may hold only"},
        {"sm\033[2J", "sm\\x1b[2J"},
        {keep("%064d", 0), "limit of 63"},
        {keep("%s,t64", many), "limit of 64 tags"},
        {keep("%16385s", "a"), "limit of 16384"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); ++i)
        assert_fails(try_set(cases[i][0], &set), TENON_ERROR_INVALID_ARGUMENT, cases[i][1]);
}

static void faulty_names_are_refused(void **state)
{
    (void)state;
    assert_ok(spelling_check_name("My-blas_2"));
    assert_fails(spelling_check_name(""), TENON_ERROR_INVALID_ARGUMENT, "empty");
    assert_fails(spelling_check_name("a.b"), TENON_ERROR_INVALID_ARGUMENT, "a.b");
    assert_fails(spelling_check_name(keep("%064d", 0)), TENON_ERROR_INVALID_ARGUMENT, "limit");
    assert_fails(spelling_check_backend("Cuda"), TENON_ERROR_INVALID_ARGUMENT, "lower-case");
    assert_fails(spelling_check_backend("auto"), TENON_ERROR_INVALID_ARGUMENT, "selector");
}

static const char *random_word(uint64_t *seed, const char *first, const char *rest)
{
    char word[6] = {first[support_random(seed) % strlen(first)]};
    for (size_t i = 1, length = 1 + support_random(seed) % 5; i < length; ++i)
        word[i] = rest[support_random(seed) % strlen(rest)];
    return keep("%s", word);
}

/* Follows docs/plugin-format.md, and gives the fields with commas between. */
static const char *read_back(const char *symbol)
{
    char fields[256] = "";
    size_t length = 0;
    static const char escapes[] = "_MCPDU";
    for (const char *c = symbol + strlen("tenon_abi1__"); *c; ++c) {
        const char *escape = *c == '_' ? strchr(escapes, c[1]) : NULL;
        fields[length++] = escape ? ",-:+._"[escape - escapes] : *c;
        c += escape != NULL;
    }
    return keep("%s", fields);
}

/* A spelling that can be read back is injective. The alphabets are those that could collide. */
static void every_symbol_reads_back_as_what_it_spells(void **state)
{
    (void)state;
    uint64_t seed = 4;
    for (int i = 0; i < 10000; ++i) {
        const char *name = random_word(&seed, "_aMU", "__-aMU1");
        const char *backend = random_word(&seed, "a", "__a1");
        const char *typed = "";
        for (uint64_t tags = 1 + support_random(&seed) % 3; tags > 0; --tags)
            typed = keep("%s %s", typed, random_word(&seed, "_a-", "__-:+.am1"));
        const char *set;
        assert_ok(spelling_check_name(name));
        assert_ok(try_set(typed, &set));
        assert_string_equal(read_back(symbol_of(name, backend, typed)),
                            keep("%s,%s,%s", name, backend, set));
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(symbols_are_readable),
        cmocka_unit_test(sets_that_sums_or_suffixes_confuse_differ),
        cmocka_unit_test(lists_as_people_type_them_give_the_clean_form),
        cmocka_unit_test(faulty_lists_are_refused_with_the_cause),
        cmocka_unit_test(faulty_names_are_refused),
        cmocka_unit_test(every_symbol_reads_back_as_what_it_spells),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
