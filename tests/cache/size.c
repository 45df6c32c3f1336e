/* The cache's limit, and the command that shows, trims and clears it. */
#include "command/run.h"
#include "compile/fixture.h"

#include <fcntl.h>
#include <glob.h>
#include <stdio.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

static tenon_cache_info describe(void)
{
    tenon_cache_info info;
    assert_ok(tenon_cache_describe(&info));
    return info;
}

static void age_all(const char *folder)
{
    glob_t found;
    assert_int_equal(glob(path_in(folder, "*.tenon"), 0, NULL, &found), 0);
    for (size_t i = 0; i < found.gl_pathc; ++i) {
        struct stat file;
        assert_int_equal(stat(found.gl_pathv[i], &file), 0);
        file.st_mtim.tv_sec -= 1000;
        utimensat(AT_FDCWD, found.gl_pathv[i], (struct timespec[]){file.st_mtim, file.st_mtim}, 0);
    }
    globfree(&found);
}

static void set_limit(uint64_t bytes)
{
    char number[32];
    snprintf(number, sizeof number, "%llu", (unsigned long long)bytes);
    setenv("TENON_CACHE_BYTES", number, 1);
}

static void the_least_recently_used_entry_goes_first(void **folder)
{
    assert_false(hits(PREFIX KERNEL("a"), NULL));
    const uint64_t one = describe().bytes;
    set_limit(one * 29 / 10);
    age_all(*folder);
    assert_false(hits(PREFIX KERNEL("b"), NULL));
    age_all(*folder);
    assert_true(hits(PREFIX KERNEL("a"), NULL));
    assert_false(hits(PREFIX KERNEL("c"), NULL));
    assert_int_equal(describe().entries, 2);
    assert_true(hits(PREFIX KERNEL("a"), NULL));
    assert_true(hits(PREFIX KERNEL("c"), NULL));

    /* The limit holds even if the count of bytes is lost. */
    age_all(*folder);
    assert_int_equal(unlink(path_in(*folder, "tenon-tally")), 0);
    set_limit(one * 11 / 10);
    assert_false(hits(PREFIX KERNEL("b"), NULL));
    assert_int_equal(describe().entries, 1);
    assert_true(hits(PREFIX KERNEL("b"), NULL));
    set_limit(0);
    assert_false(hits(PREFIX KERNEL("b"), NULL));
}

static void sizes_are_read_as_people_type_them(void **state)
{
    (void)state;
    const struct {
        const char *typed;
        uint64_t bytes;
    } rows[] = {{"", 1 << 30},       {"4096", 4096},       {" 12 B ", 12},
                {"512k", 512 << 10}, {"200MB", 200 << 20}, {"1.5 GiB", 3 << 29}};
    tenon_cache_info info;
    for (size_t i = 0; i < COUNT_OF(rows); ++i) {
        setenv("TENON_CACHE_BYTES", rows[i].typed, 1);
        assert_int_equal(describe().limit_bytes, rows[i].bytes);
    }
    for (const char *const *typed = LIST("-1", "1,000", "1.000", "1e9", "G", "99999999T"); *typed;
         ++typed) {
        setenv("TENON_CACHE_BYTES", *typed, 1);
        assert_fails(tenon_cache_describe(&info), TENON_ERROR_INVALID_ARGUMENT, *typed);
    }
    assert_false(hits(PREFIX KERNEL("a"), NULL));
    assert_true(hits(PREFIX KERNEL("a"), NULL));
}

static void the_command_removes_only_entries(void **folder)
{
#define KEY "0123456789abcdef0123456789abcdef0123456789abcdef0123456789abcde"
    const char *const *others = LIST("notes.tenon", KEY "f", KEY "f.tenon.old", KEY "ff.tenon");
    for (const char *const *name = others; *name; ++name)
        write_text(*folder, *name, "mine");
    write_text(*folder, KEY "0.tenon", "older");
    age_all(*folder);
    write_text(*folder, KEY "1.tenon", "new");

    assert_int_equal(TENON("cache"), 0);
    assert_contains(output, *folder);
    assert_contains(output, "2 entries, 8 bytes");
    set_limit(7);
    assert_int_equal(TENON("cache", "--trim", "--json"), 0);
    assert_json_output();
    assert_contains(output, "\"entries\":1,\"bytes\":3,\"limit_bytes\":7,\"removed_entries\":1");
    assert_int_equal(TENON("cache", "--clear"), 0);
    assert_contains(output, "removed  1 entry, 3 bytes");
    for (const char *const *name = others; *name; ++name)
        assert_int_equal(access(path_in(*folder, *name), F_OK), 0);

    assert_int_equal(TENON("cache", "--trim", "--clear"), 2);
    setenv("TENON_CACHE_DIR", path_in(*folder, others[0]), 1);
    assert_int_equal(TENON("cache"), 1);
    assert_contains(errors, "notes.tenon");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        WITH_NEW_CACHE(the_least_recently_used_entry_goes_first),
        WITH_NEW_CACHE(sizes_are_read_as_people_type_them),
        WITH_NEW_CACHE(the_command_removes_only_entries),
    };
    return RUN_ON_CPU(tests);
}
