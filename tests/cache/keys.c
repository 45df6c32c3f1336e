/* Anything that affects the binary is a miss when it changes, and all else is a hit. */
#include "compile/fixture.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#define SOURCE PREFIX KERNEL("seven")

static void each_option_is_part_of_the_key(void **state)
{
    (void)state;
    const char *source = PREFIX "#include <name.h>\n" KERNEL("NAME");
#define NAMED(name) .headers = HEADERS({"name.h", "#define NAME " name})
    const tenon_compile_options *const variants[] = {
        OPTIONS(NAMED("a")),
        OPTIONS(NAMED("b")),
        OPTIONS(NAMED("a"), .defines = LIST("N=1")),
        OPTIONS(NAMED("a"), .defines = LIST("N=2")),
        OPTIONS(NAMED("a"), .no_contraction = 1),
        OPTIONS(NAMED("a"), .compiler_options = LIST("-O1")),
        OPTIONS(NAMED("a"), .name = "other"), /* it is __FILE__ */
#ifdef __x86_64__
        OPTIONS(NAMED("a"), .arch = "x86-64"),
#endif
    };
    for (int round = 0; round < 2; ++round) {
        for (size_t i = 0; i < COUNT_OF(variants); ++i)
            assert_int_equal(hits(source, variants[i]), round);
    }
    assert_true(hits(source, OPTIONS(NAMED("a"), .include_folders = LIST("/unused"))));
    assert_true(
        hits(source, OPTIONS(.headers = HEADERS({"name.h", "#define NAME a"}, {"unused.h", ""}))));
}

static void headers_count_by_their_contents(void **state)
{
    (void)state;
    const char *early = support_folder(), *late = support_folder();
    const char *source = PREFIX "#include <outer.h>\n" KERNEL("NAME");
    const tenon_compile_options *options = OPTIONS(.include_folders = LIST(early, late));
    const struct timespec long_ago[2] = {{1000, 0}, {1000, 0}};
    write_text(late, "outer.h", "#include <inner.h>\n");
    utimensat(AT_FDCWD, write_text(late, "inner.h", "#define NAME a\n"), long_ago, 0);
    assert_false(hits(source, options));

    utimensat(AT_FDCWD, write_text(late, "inner.h", "#define NAME b\n"), long_ago, 0);
    assert_ok(compile(source, options));
    support_kernel(module, "b");

    write_text(late, "inner.h", "#define NAME a\n");
    assert_true(hits(source, options));

    write_text(early, "inner.h", "#define NAME c\n");
    assert_ok(compile(source, options));
    support_kernel(module, "c");
}

static void headers_that_the_compiler_finds_count_too(void **state)
{
    (void)state;
    const char *folder = support_folder();
    const char *source = PREFIX "#include <system.h>\n" KERNEL("NAME");
    setenv("CPATH", folder, 1);
    write_text(folder, "system.h", "#define NAME a\n");
    assert_false(hits(source, NULL));
    assert_true(hits(source, NULL));
    write_text(folder, "system.h", "#define NAME later\n");
    assert_ok(compile(source, NULL));
    support_kernel(module, "later");
    unsetenv("CPATH");
    assert_fails(compile(source, NULL), TENON_ERROR_COMPILE, "system.h");
}

static void the_compiler_is_part_of_the_key(void **state)
{
    (void)state;
    const char *script =
        use_compiler("[ \"$1\" = --version ] && echo \"$VERSION\" || exec cc \"$@\"");
    assert_false(hits(SOURCE, NULL));
    assert_true(hits(SOURCE, NULL));
    setenv("VERSION", "behind a wrapper", 1);
    assert_false(hits(SOURCE, NULL));
    assert_int_equal(utimensat(AT_FDCWD, script, (struct timespec[2]){{1, 0}, {1, 0}}, 0), 0);
    assert_false(hits(SOURCE, NULL));
    assert_true(hits(SOURCE, NULL));
}

static void the_folder_follows_the_variables(void **state)
{
    (void)state;
    tenon_cache_info info;
    const char *base = support_folder();
    const char *const rows[][3] = {{"HOME", "home", "home/.cache/tenon"},
                                   {"XDG_CACHE_HOME", "x/y", "x/y/tenon"},
                                   {"TENON_CACHE_DIR", "own", "own"}};
    unsetenv("TENON_CACHE_DIR");
    setenv("XDG_CACHE_HOME", "relative", 1);
    for (size_t i = 0; i < COUNT_OF(rows); ++i) {
        struct stat folder;
        setenv(rows[i][0], path_in(base, rows[i][1]), 1);
        assert_ok(tenon_cache_describe(&info));
        assert_string_equal(info.folder, path_in(base, rows[i][2]));
        assert_int_not_equal(access(info.folder, F_OK), 0);
        assert_false(hits(SOURCE, NULL));
        assert_int_equal(stat(info.folder, &folder), 0);
        assert_int_equal(folder.st_mode & ACCESSPERMS, S_IRWXU);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        WITH_NEW_CACHE(each_option_is_part_of_the_key),
        WITH_NEW_CACHE(headers_count_by_their_contents),
        WITH_NEW_CACHE(headers_that_the_compiler_finds_count_too),
        WITH_NEW_CACHE(the_compiler_is_part_of_the_key),
        WITH_NEW_CACHE(the_folder_follows_the_variables),
    };
    return RUN_ON_CPU(tests);
}
