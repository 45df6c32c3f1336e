/* Crowds, deaths, damage and folders that cannot be used. Only children open the device, since a
 * child of a process that has opened one cannot. */
#include "compile/fixture.h"
#include "process/child.h"

#include <errno.h>
#include <fcntl.h>
#include <glob.h>
#include <sys/stat.h>
#include <sys/syscall.h>

enum {
    MISS = 10,
    HIT = 11,
    CROWD = 32
};

typedef enum accident {
    NO_ACCIDENT,
    DISK_IS_FULL,
    KILLED_WHILE_WRITING
} accident;

static accident planned;

/* The library's calls come here. An accident strikes half way through an entry. */
/* NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name) */
ssize_t write(int descriptor, const void *bytes, size_t size)
{
    if (!planned || size < 16 || memcmp(bytes, "tenon-cache", strlen("tenon-cache")) != 0)
        return syscall(SYS_write, descriptor, bytes, size);
    syscall(SYS_write, descriptor, bytes, size / 2);
    if (planned == KILLED_WHILE_WRITING)
        raise(SIGKILL);
    errno = ENOSPC;
    return -1;
}

static int compile_and_run(long with_accident)
{
    tenon_buffer x;
    int32_t found = 0;
    planned = (accident)with_accident;
    assert_ok(tenon_device_open("cpu", &device));
    tenon_stream *stream = tenon_device_stream(device);
    assert_ok(compile(PREFIX KERNEL("seven"), NULL));
    assert_ok(tenon_alloc(stream, "x", TENON_I32, 1, &x));
    assert_ok(TENON_LAUNCH(stream, support_kernel(module, "seven"), tenon_items(1), x));
    assert_ok(tenon_download(stream, &found, x, sizeof found));
    assert_int_equal(found, 7);
    return origin() == TENON_ORIGIN_CACHE ? HIT : MISS;
}

static void expect(int outcome)
{
    assert_int_equal(in_child(compile_and_run, NO_ACCIDENT, _exit), outcome);
}

/* The child starts once the pipe is closed. */
static pid_t start_child(const int gate[2], accident with)
{
    const pid_t child = fork();
    if (child != 0)
        return child;
    char byte;
    setenv("CMOCKA_TEST_ABORT", "1", 1);
    close(gate[1]);
    _exit(read(gate[0], &byte, 1) == 0 ? compile_and_run(with) : EXIT_FAILURE);
}

static char last_match[4096];

static size_t count_files(const char *folder, const char *pattern)
{
    glob_t found = {0};
    const size_t count = glob(path_in(folder, pattern), 0, NULL, &found) == 0 ? found.gl_pathc : 0;
    snprintf(last_match, sizeof last_match, "%s", count ? found.gl_pathv[0] : "");
    globfree(&found);
    return count;
}

static void a_crowd_on_a_cold_cache_compiles_once(void **folder)
{
    int gate[2], hit_count = 0, miss_count = 0;
    assert_int_equal(pipe(gate), 0);
    for (int i = 0; i < CROWD; ++i)
        assert_true(start_child(gate, NO_ACCIDENT) > 0);
    close(gate[0]);
    close(gate[1]);
    for (int status; wait(&status) > 0;) {
        hit_count += WIFEXITED(status) && WEXITSTATUS(status) == HIT;
        miss_count += WIFEXITED(status) && WEXITSTATUS(status) == MISS;
    }
    assert_int_equal(miss_count, 1);
    assert_int_equal(hit_count, CROWD - 1);
    assert_int_equal(count_files(*folder, "*.tenon*"), 1);
}

static void a_killed_writer_leaves_no_entry_and_no_lock(void **folder)
{
    int gate[2], status = 0;
    assert_int_equal(pipe(gate), 0);
    const pid_t writer = start_child(gate, KILLED_WHILE_WRITING);
    close(gate[0]);
    close(gate[1]);
    assert_int_equal(waitpid(writer, &status, 0), writer);
    assert_true(WIFSIGNALED(status) && WTERMSIG(status) == SIGKILL);
    assert_int_equal(count_files(*folder, "*.tenon"), 0);
    assert_int_equal(count_files(*folder, "*.tenon.*"), 1);

    const int claims = open(path_in(*folder, "tenon-claims"), O_RDWR);
    assert_int_equal(lockf(claims, F_TEST, 0), 0);
    close(claims);
    expect(MISS);
    expect(HIT);
    assert_ok(tenon_cache_trim(0));
    assert_int_equal(count_files(*folder, "*.tenon*"), 0);
}

static void damaged_entries_are_rebuilt(void **folder)
{
    const off_t version = strlen("tenon-cache "), sizes = 80, image = 5000;
    const struct {
        off_t changed, length;
    } damages[] = {{version, -1}, {sizes, -1}, {image, -1}, {-1, 0}, {-1, image}, {-1, 1 << 20}};
    expect(MISS);
    for (size_t i = 0; i < COUNT_OF(damages); ++i) {
        assert_int_equal(count_files(*folder, "*.tenon"), 1);
        const int entry = open(last_match, O_RDWR);
        char byte = 0;
        if (damages[i].changed >= 0) {
            assert_int_equal(pread(entry, &byte, 1, damages[i].changed), 1);
            byte ^= 3;
            assert_int_equal(pwrite(entry, &byte, 1, damages[i].changed), 1);
        } else {
            assert_int_equal(ftruncate(entry, damages[i].length), 0);
        }
        close(entry);
        expect(MISS);
        expect(HIT);
    }
}

static void an_entry_that_others_could_have_written_is_not_loaded(void **folder)
{
    expect(MISS);
    assert_int_equal(count_files(*folder, "*.tenon"), 1);
    assert_int_equal(chmod(last_match, 0620), 0);
    expect(MISS);
    assert_int_equal(rename(last_match, path_in(*folder, "moved")), 0);
    assert_int_equal(symlink("moved", last_match), 0);
    expect(MISS);
    assert_int_equal(unlink(last_match), 0);
    assert_int_equal(mkfifo(last_match, 0600), 0);
    expect(MISS);
    expect(HIT);
    if (chown(last_match, geteuid() + 1, (gid_t)-1) == 0)
        expect(MISS);
}

static void a_shared_folder_gets_a_private_one_inside(void **folder)
{
    tenon_cache_info info;
    expect(MISS);
    assert_int_equal(chmod(*folder, 0777), 0);
    expect(MISS);
    expect(HIT);
    assert_int_equal(count_files(*folder, "tenon-[0-9]*"), 1);
    assert_int_equal(chmod(last_match, 0770), 0);
    expect(MISS);
    assert_fails(tenon_cache_describe(&info), TENON_ERROR_IO, "other users can write", last_match);
}

static void a_home_that_is_full_read_only_or_unset_still_compiles(void **folder)
{
    tenon_cache_info info;
    assert_int_equal(in_child(compile_and_run, DISK_IS_FULL, _exit), MISS);
    assert_int_equal(count_files(*folder, "*.tenon*"), 0);

    unsetenv("TENON_CACHE_DIR");
    unsetenv("XDG_CACHE_HOME");
    /* Not even root can make a folder in these. */
    for (const char *const *home = LIST("/proc", write_text(*folder, "file", "")); *home; ++home) {
        setenv("HOME", *home, 1);
        expect(MISS);
    }
    unsetenv("HOME");
    expect(MISS);
    assert_fails(tenon_cache_describe(&info), TENON_ERROR_IO, "HOME");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        WITH_NEW_CACHE(a_crowd_on_a_cold_cache_compiles_once),
        WITH_NEW_CACHE(a_killed_writer_leaves_no_entry_and_no_lock),
        WITH_NEW_CACHE(damaged_entries_are_rebuilt),
        WITH_NEW_CACHE(an_entry_that_others_could_have_written_is_not_loaded),
        WITH_NEW_CACHE(a_shared_folder_gets_a_private_one_inside),
        WITH_NEW_CACHE(a_home_that_is_full_read_only_or_unset_still_compiles),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
