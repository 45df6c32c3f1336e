/* A source past one of the front end's limits is refused by name, and one within them compiles. It
 * also runs on the fake drivers. */
#include "compile/fixture.h"

#include <stdio.h>

/* `piece` may hold up to two %d, which count from 0 and from 1. The caller frees it. */
static char *repeated(const char *before, const char *piece, int count, const char *middle,
                      const char *closing, const char *after)
{
    char *source = NULL;
    size_t size = 0;
    FILE *to = open_memstream(&source, &size);
    assert_non_null(to);
    fputs(before, to);
    for (int i = 0; i < count; ++i)
        fprintf(to, piece, i, i + 1, i + 1);
    fputs(middle, to);
    for (int i = 0; i < count; ++i)
        fputs(closing, to);
    fputs(after, to);
    assert_int_equal(fclose(to), 0);
    return source;
}

static tenon_status compile_and_free(char *source)
{
    const tenon_status status = compile(source, NULL);
    free(source);
    return status;
}

#define HEAD PREFIX "TN_KERNEL(k, (TN_GLOBAL int32_t *x)) { TN_FOR(i, 1) {\n"

static void a_header_that_includes_itself_twice_is_refused(void **state)
{
    (void)state;
    assert_fails(compile(PREFIX "#include \"self.h\"\n",
                         OPTIONS(.headers = HEADERS(
                                     {"self.h", "#include \"self.h\"\n#include \"self.h\"\n"}))),
                 TENON_ERROR_COMPILE, "self.h:1: error:", "nested more than 200 deep");
}

static void includes_that_double_are_refused(void **state)
{
    (void)state;
    enum {
        LEVELS = 40
    };
    static char names[LEVELS][16], texts[LEVELS][64];
    tenon_header headers[LEVELS + 1] = {{0}};
    for (int i = 0; i < LEVELS; ++i) {
        snprintf(names[i], sizeof names[i], "%d.h", i);
        snprintf(texts[i], sizeof texts[i], "#include \"%d.h\"\n#include \"%d.h\"\n", i + 1, i + 1);
        headers[i] = (tenon_header){names[i], i + 1 < LEVELS ? texts[i] : ""};
    }
    assert_fails(compile(PREFIX "#include \"0.h\"\n", OPTIONS(.headers = headers)),
                 TENON_ERROR_COMPILE, "more includes than the limit of 65536");
}

/* The switch does not lift this limit, since the vendor's preprocessor would never end. */
static void a_macro_that_doubles_is_refused(void **state)
{
    (void)state;
    assert_fails(
        compile_and_free(repeated("#define TN_LANGUAGE_1_0\n" PREFIX, "#define M%d M%d M%d\n", 40,
                                  "#define M40\nM0\n", "", "")),
        TENON_ERROR_COMPILE, "source:44: error:", "macros expand to more than the limit");
}

static void deep_nesting_is_refused(void **state)
{
    (void)state;
    enum {
        DEEP = 100000
    };
    assert_fails(compile_and_free(repeated(HEAD, "{", DEEP, "", "}", "}}")), TENON_ERROR_COMPILE,
                 "source:3: error:", "limit of 256");
    assert_fails(compile_and_free(repeated(HEAD, "if (x[%d]) ", DEEP, ";", "", "}}")),
                 TENON_ERROR_COMPILE, "limit of 256");
    assert_fails(compile_and_free(repeated(HEAD "x[i] = ", "(", DEEP, "1", ")", ";}}")),
                 TENON_ERROR_COMPILE, "source:3: error:", "limit of 1024");
    assert_fails(compile_and_free(repeated(HEAD "x[i] = ", "- ", DEEP, "1", "", ";}}")),
                 TENON_ERROR_COMPILE, "limit of 1024");
    assert_fails(compile_and_free(repeated(HEAD "int a[] = ", "{", DEEP, "1", "}", ";}}")),
                 TENON_ERROR_COMPILE, "limit of 1024");
    assert_fails(compile_and_free(repeated(HEAD, "struct { ", DEEP, "int a;", "} b;", "}}")),
                 TENON_ERROR_COMPILE, "limit of 1024");
    assert_fails(
        compile_and_free(repeated("#define F(a) a\n" HEAD "x[i] = ", "F(", 1000, "1", ")", ";}}")),
        TENON_ERROR_COMPILE, "nested more than 200 deep");
}

/* Generated kernels have these, and they are long, not deep. */
static void long_chains_compile(void **state)
{
    (void)state;
    assert_ok(
        compile_and_free(repeated(HEAD "x[i] = ", "x[i] / %2$d * %1$d + ", 600, "1", "", ";}}")));
    assert_ok(
        compile_and_free(repeated(HEAD, "if (x[i] == %d) x[i] = %d; else ", 300, ";", "", "}}")));
    assert_ok(compile_and_free(repeated(
        PREFIX "static const short table[] = {", "%d, ", 20000,
        "};\nTN_KERNEL(k, (TN_GLOBAL int32_t *x)) { TN_FOR(i, 1) x[i] = table[x[i]]; }", "", "")));
}

int main(void)
{
    device = support_open();
    const struct CMUnitTest tests[] = {
        WITH_NEW_CACHE(a_header_that_includes_itself_twice_is_refused),
        WITH_NEW_CACHE(includes_that_double_are_refused),
        WITH_NEW_CACHE(a_macro_that_doubles_is_refused),
        WITH_NEW_CACHE(deep_nesting_is_refused),
        WITH_NEW_CACHE(long_chains_compile),
    };
    return close_after(cmocka_run_group_tests(tests, NULL, NULL));
}
