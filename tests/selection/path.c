/* Where files are looked for, and the two ways to choose among them. */
#include "plugin/forge/attempt.h"

#include <fcntl.h>
#include <sys/resource.h>
#include <unistd.h>

#define VEC(...) FORGE(*state, .name = "vec", __VA_ARGS__)
#define HERE ((const char *)*state)

static const char *new_folder(void)
{
    void *folder;
    forge_set_up(&folder);
    return folder;
}

static void empty_entries_do_not_mean_the_working_directory(void **state)
{
    const char *elsewhere = new_folder();
    FORGE(elsewhere, .archs = "t20");
    const char *path = VEC(.archs = "t20");
    assert_int_equal(chdir(HERE), 0);
    search_in("::%s:/no/such/folder::", elsewhere);
    assert_fails(try_load("toy", "vec"), TENON_ERROR_NOT_FOUND, "/no/such/folder (no such folder)");
    search_in(".:%s:%s/", elsewhere, HERE);
    assert_loads("toy", "vec", path, "t20");
    assert_int_equal(chdir("/"), 0);
}

static void a_folder_gives_only_its_libraries_and_is_read_afresh(void **state)
{
    FORGE(*state, .archs = "t20");
    VEC(.file = "vec.so.old");
    assert_fails(try_load("toy", "vec"), TENON_ERROR_NOT_FOUND, "no plugin named \"vec\"");
    assert_loads("toy", "vec", VEC(.file = "vec.so"), "t20");
}

static void a_pin_of_any_name_sets_aside_its_own_name_and_backend_only(void **state)
{
    FORGE(*state, .archs = "t20");
    VEC(.file = "a.so");
    VEC(.file = "b.so");
    const char *fv = FORGE(*state, .name = "fv");
    const char *pin = VEC(.file = "my choice");
    search_in("%s:%s", HERE, VEC(.backend = "other"));
    assert_fails(try_load("toy", "vec"), TENON_ERROR_ARCH_CONFLICT, "a.so", "b.so");
    search_in("%s:%s", HERE, pin);
    assert_loads("toy", "vec", pin, "t20");
    assert_loads("toy", "fv", fv, "t20");
}

static void pins_follow_the_table_among_themselves(void **state)
{
    FORGE(*state, .archs = "t20");
    const char *first = VEC(.file = "a.so");
    const char *second = VEC(.file = "b.so");
    const char *mismatched = VEC(.archs = "t30");
    search_in("%s:%s:%s", first, HERE, second);
    assert_fails(try_load("toy", "vec"), TENON_ERROR_ARCH_CONFLICT, first, second);
    search_in("%s:%s", HERE, mismatched);
    assert_fails(try_load("toy", "vec"), TENON_ERROR_ARCH_MISMATCH, "has t30: it is of another",
                 keep("%s  has t20: TENON_PLUGIN_PATH pins another file", first));
    search_in("%s:%s:%s", HERE, mismatched, second);
    assert_loads("toy", "vec", second, "t20");
}

static void a_missing_or_damaged_pin_is_an_error(void **state)
{
    FORGE(*state, .archs = "t20");
    VEC(.archs = "t20");
    search_in("%s:%s/gone.so", HERE, HERE);
    assert_fails(try_open("toy"), TENON_ERROR_NOT_FOUND, "TENON_PLUGIN_PATH pins", "gone.so");
    search_in("%s:%s", HERE, write_whole(keep("%s/pin", HERE), "junk", 4));
    assert_fails(try_open("toy"), TENON_ERROR_BAD_PLUGIN, "pins", "/pin is not an ELF file");
    search_in("%s:%s", HERE, VEC(.file = "pin", .image = "t21"));
    assert_fails(try_load("toy", "vec"), TENON_ERROR_BAD_PLUGIN, "pins", "built for t21");
}

static void the_strict_mode_admits_exactly_its_set_however_it_is_typed(void **state)
{
    const char *backend = FORGE(*state, .archs = "t20", .version = "9");
    FORGE(*state, .archs = "t20,t30");
    VEC(.archs = "t20");
    VEC(.archs = "t10,t20,t30");
    const char *exact = VEC(.archs = "t20,t30");
    static const char *const typed[] = {"t20,t30", "t30,t20", " T30; t20 ,,T20"};
    for (size_t i = 0; i < COUNT_OF(typed); ++i) {
        setenv("TENON_ARCH_TOY", typed[i], 1);
        assert_loads("toy", "vec", exact, "t20");
    }
    assert_false(forge_has_run(backend));
}

static void a_refusal_by_the_strict_mode_names_the_variable(void **state)
{
    const char *backend = FORGE(*state, .archs = "t20");
    const char *kernels = VEC(.archs = "t20,t30");
    setenv("TENON_ARCH_TOY", "t21", 1);
    assert_fails(try_open("auto"), TENON_ERROR_ARCH_MISMATCH,
                 keep("%s  has t20: TENON_ARCH_TOY admits only t21", backend));
    setenv("TENON_ARCH_TOY", "$SET", 1);
    assert_fails(try_open("toy"), TENON_ERROR_INVALID_ARGUMENT, "TENON_ARCH_TOY", "not expanded");
    assert_false(forge_has_run(backend));
    setenv("TENON_ARCH_TOY", "t20", 1);
    assert_fails(try_load("toy", "vec"), TENON_ERROR_ARCH_MISMATCH,
                 "TENON_ARCH_TOY admits only t20");
    assert_fails(try_load("toy", kernels), TENON_ERROR_ARCH_MISMATCH, "TENON_ARCH_TOY");
    assert_false(forge_has_run(kernels));
}

static void a_library_s_own_folder_is_the_only_one_searched(void **state)
{
    const char *own = new_folder();
    const char *path = FORGE(own, .name = "vec");
    FORGE(*state, .archs = "t20");
    FORGE(*state, .name = "fv");
    search_in("%s:%s", HERE, VEC(.archs = "t20"));
    tenon_device *device;
    tenon_module *module;
    assert_ok(tenon_device_open("toy", &device));
    assert_ok(tenon_module_load_from(device, own, "vec", &module));
    assert_string_equal(tenon_module_describe(module)->path, path);
    assert_fails(tenon_module_load_from(device, own, "fv", &module), TENON_ERROR_NOT_FOUND, own);
    assert_fails(tenon_module_load_from(device, "/no/such", "vec", &module), TENON_ERROR_NOT_FOUND,
                 "cannot read the plugin folder \"/no/such\"");
    assert_fails(tenon_module_load_from(device, own, path, &module), TENON_ERROR_INVALID_ARGUMENT,
                 "is a path");
    assert_ok(tenon_device_close(device));
}

static void running_out_of_descriptors_never_hides_a_conflict(void **state)
{
    FORGE(*state, .archs = "t20");
    VEC(.file = "a.so");
    VEC(.file = "b.so");
    assert_ok(try_open("toy"));
    struct rlimit limit;
    assert_int_equal(getrlimit(RLIMIT_NOFILE, &limit), 0);
    const int lowest_free = open("/", O_RDONLY);
    close(lowest_free);
    for (rlim_t spare = 0; spare < 4; ++spare) {
        setrlimit(RLIMIT_NOFILE, &(struct rlimit){(rlim_t)lowest_free + spare, limit.rlim_max});
        const tenon_status status = try_load("toy", "vec");
        setrlimit(RLIMIT_NOFILE, &limit);
        assert_true(status == TENON_ERROR_ARCH_CONFLICT ||
                    (status != TENON_OK && strstr(tenon_last_error(), "Too many open files")));
    }
}

static void shuffle(const char **entries, size_t count, uint64_t *seed)
{
    for (size_t i = count; i > 1; --i) {
        const size_t other = support_random(seed) % i;
        const char *moved = entries[other];
        entries[other] = entries[i - 1];
        entries[i - 1] = moved;
    }
}

/* Three folders of random builds, some of them copied, cut or pinned. Counts the entries. */
static size_t make_random_path(const char *entries[16], uint64_t *seed)
{
    static const char *const sets[] = {"t10", "t20", "t26", "t20,t30", "t28", "t30"};
    size_t count = 0;
    while (count < 3)
        entries[count++] = new_folder();
    FORGE(entries[0], .archs = "t20", .does.devices = "t26");
    for (int i = 0; i < 4; ++i) {
        const bool is_backend = support_random(seed) % 5 == 0 && i > 0;
        const char *path =
            FORGE(entries[support_random(seed) % 3], .name = is_backend ? NULL : "vec",
                  .archs = sets[support_random(seed) % COUNT_OF(sets)], .file = keep("%d.so", i),
                  .does.devices = "t26");
        const uint64_t fate = support_random(seed) % 8;
        if (fate == 0)
            copy_whole(path, keep("%s/copy%d.so", entries[support_random(seed) % 3], i));
        else if (fate == 1)
            cut_file(path, 12000);
        else if (fate == 2)
            entries[count++] = path;
    }
    return count;
}

static void any_shuffle_of_the_path_gives_the_same_result(void **state)
{
    (void)state;
    uint64_t seed = 2;
    bool seen[TENON_ERROR_IO + 1] = {false};
    for (int round = 0; round < 60; ++round) {
        const char *entries[16];
        const size_t count = make_random_path(entries, &seed);
        const char *first = NULL;
        for (int order = 0; order < 6; ++order) {
            shuffle(entries, count, &seed);
            const char *path = "";
            for (size_t i = 0; i < count; ++i)
                path = keep("%s:%s", path, entries[i]);
            search_in("%s", path);
            const tenon_status status = try_load("toy", "vec");
            const char *result = status == TENON_OK ? keep("%s %s", latest.path, latest.tag)
                                                    : keep("%d %s", status, tenon_last_error());
            first = first ? first : result;
            assert_string_equal(result, first);
            seen[status] = true;
        }
    }
    assert_true(seen[TENON_OK] && seen[TENON_ERROR_ARCH_MISMATCH] &&
                seen[TENON_ERROR_ARCH_CONFLICT]);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        FORGE_TEST(empty_entries_do_not_mean_the_working_directory),
        FORGE_TEST(a_folder_gives_only_its_libraries_and_is_read_afresh),
        FORGE_TEST(a_pin_of_any_name_sets_aside_its_own_name_and_backend_only),
        FORGE_TEST(pins_follow_the_table_among_themselves),
        FORGE_TEST(a_missing_or_damaged_pin_is_an_error),
        FORGE_TEST(the_strict_mode_admits_exactly_its_set_however_it_is_typed),
        FORGE_TEST(a_refusal_by_the_strict_mode_names_the_variable),
        FORGE_TEST(a_library_s_own_folder_is_the_only_one_searched),
        FORGE_TEST(running_out_of_descriptors_never_hides_a_conflict),
        FORGE_TEST(any_shuffle_of_the_path_gives_the_same_result),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
