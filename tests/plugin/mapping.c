/* The code that runs is that of the file that was checked. */
#include "loader/selection/candidate.h"
#include "loader/selection/select.h"
#include "plugin/forge/attempt.h"

#include <dlfcn.h>
#include <pthread.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

static candidate checked(const char *path)
{
    candidate file;
    assert_ok(candidate_read(&file, strdup(path), false));
    assert_ok(candidate_check(&file, NULL));
    assert_int_equal(file.fault, TENON_OK);
    return file;
}

static const plugin *mapped(const char *path)
{
    candidate file = checked(path);
    assert_ok(candidate_map(&file));
    const plugin *found = &file.loaded->plugin;
    candidate_release(&file);
    return found;
}

static void put_neighbour_beside(const char *folder)
{
    assert_int_equal(mkdir(keep("%s/beside", folder), 0700), 0);
    copy_whole(support_path("lib/forge/libneighbour.so"),
               keep("%s/beside/libneighbour.so", folder));
}

static void a_file_replaced_after_its_check_is_not_what_runs(void **state)
{
    const char *path = FORGE(*state, .name = "vec", .version = "checked");
    candidate file = checked(path);
    const char *intruder = FORGE(*state, .name = "vec", .file = "new", .does.crashes = true);
    assert_int_equal(rename(intruder, path), 0);
    assert_ok(candidate_map(&file));
    assert_string_equal(file.loaded->plugin.version, "checked");
    assert_true(forge_has_run(path));
    candidate_release(&file);
}

static void a_new_file_at_an_old_path_is_a_new_build(void **state)
{
    const plugin *old = mapped(FORGE(*state, .name = "vec"));
    const char *path = FORGE(*state, .name = "vec");
    assert_ptr_not_equal(mapped(path), old);
    assert_true(forge_has_run(path));
}

/* A refused library stays mapped under its descriptor's name, and the next file gets that one. */
static void a_reused_descriptor_does_not_give_the_earlier_library(void **state)
{
    for (int round = 0; round < 3; ++round) {
        const char *path = FORGE(*state, .name = "vec", .does.declines = true);
        candidate file = checked(path);
        assert_fails(candidate_map(&file), TENON_ERROR_VERSION, "declines");
        assert_true(forge_has_run(path));
        candidate_release(&file);
    }
}

static void a_plugin_finds_its_libraries_through_origin(void **state)
{
    const char *path = FORGE(*state, .name = "vec", .mould = "needy");
    candidate file = checked(path);
    assert_fails(candidate_map(&file), TENON_ERROR_BAD_PLUGIN, path, "libneighbour.so");
    candidate_release(&file);

    /* The application has a library open under this very name. */
    put_neighbour_beside(*state);
    assert_non_null(dlopen(FORGE(*state, .name = "vec"), RTLD_NOW));
    FORGE(*state, .name = "vec", .mould = "needy");
    mapped(path);
    assert_true(forge_has_run(path));
}

static void a_plugin_that_the_application_mapped_is_not_mapped_again(void **state)
{
    const char *path = FORGE(*state, .name = "vec");
    void *library = dlopen(path, RTLD_NOW);
    Dl_info theirs;
    Dl_info ours;
    assert_true(dladdr(dlsym(library, "tenon_abi1__vec__toy__t20"), &theirs));
    assert_true(dladdr(mapped(path)->table, &ours));
    assert_ptr_equal(ours.dli_fbase, theirs.dli_fbase);
}

static void a_plugin_keeps_its_symbol_to_itself(void **state)
{
    mapped(FORGE(*state, .name = "private"));
    assert_null(dlsym(RTLD_DEFAULT, "tenon_abi1__private__toy__t20"));
}

static void identical_files_give_one_build_even_after_the_first_is_gone(void **state)
{
    const char *path = FORGE(*state, .name = "vec");
    const char *copy = copy_whole(path, keep("%s/copy.so", (char *)*state));
    const plugin *first = mapped(path);
    assert_int_equal(unlink(path), 0);
    assert_ptr_equal(mapped(copy), first);
}

static void a_loaded_file_that_was_overwritten_in_place_is_refused(void **state)
{
    const char *path = FORGE(*state, .name = "vec");
    mapped(path);
    FILE *stream = fopen(path, "a");
    assert_non_null(stream);
    fputc(0, stream);
    fclose(stream);
    FORGE(*state, .archs = "t20");
    assert_fails(try_load("toy", "vec"), TENON_ERROR_BAD_PLUGIN, path, "overwritten in place");
}

/* Does what cp does: empties the file, and writes other bytes into it. */
static void copy_over(const char *from, const char *to)
{
    text bytes = read_whole(from);
    FILE *stream = fopen(to, "w");
    assert_non_null(stream);
    assert_int_equal(fwrite(bytes.data, 1, bytes.length, stream), bytes.length);
    assert_int_equal(fclose(stream), 0);
    text_release(&bytes);
}

/* The plugins' destructors run when this program exits, so its status is part of the test. */
static void loaded_plugins_outlive_a_copy_over_their_files(void **state)
{
    const char *backend = FORGE(*state, .archs = "t20");
    const char *path = FORGE(*state, .name = "vec", .manifest = "kernel old (int32_t n)\n");
    tenon_device *device;
    assert_ok(tenon_device_open("toy", &device));
    const plugin *old = mapped(path);
    const char *other = FORGE(support_folder(), .name = "vec", .mould = "needy");
    copy_over(other, path);
    cut_file(backend, 0);
    assert_string_equal(old->units[0].manifest, "kernel old (int32_t n)\n");
    assert_ok(tenon_device_close(device));

    FORGE(*state, .archs = "t20");
    assert_fails(try_load("toy", "vec"), TENON_ERROR_BAD_PLUGIN, path, "overwritten in place");
    assert_null(strstr(tenon_last_error(), "ARCHS"));
}

static void *open_and_load(void *found)
{
    selected_device device;
    const char *tag;
    if (select_device("toy", &device) == TENON_OK)
        select_plugin(&device, NULL, "vec", NULL, NULL, found, &tag);
    return NULL;
}

static void threads_that_race_to_load_get_one_build(void **state)
{
    for (int round = 0; round < 20; ++round) {
        FORGE(*state, .archs = "t20");
        copy_whole(FORGE(*state, .name = "vec"), keep("%s/copy.so", (char *)*state));
        pthread_t threads[4];
        const plugin *found[COUNT_OF(threads)] = {0};
        for (size_t i = 0; i < COUNT_OF(threads); ++i)
            assert_int_equal(pthread_create(&threads[i], NULL, open_and_load, &found[i]), 0);
        for (size_t i = 0; i < COUNT_OF(threads); ++i) {
            pthread_join(threads[i], NULL);
            assert_non_null(found[i]);
            assert_ptr_equal(found[i], found[0]);
        }
    }
}

static void unusual_folder_names_do_no_harm(void **state)
{
    const char *folder = keep("%s/$ORIGIN a'b\"c;%%s\n\xff", (char *)*state);
    assert_int_equal(mkdir(folder, 0700), 0);
    FORGE(folder, .archs = "t20");
    const char *path = FORGE(folder, .name = "vec");
    search_in("%s", folder);
    assert_loads("toy", "vec", path, "t20");
    FORGE(folder, .name = "vec", .archs = "t30", .file = "vec.toy.t20.so");
    assert_fails(try_load("toy", "vec"), TENON_ERROR_ARCH_MISMATCH, "%s\\x0a");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        FORGE_TEST(a_file_replaced_after_its_check_is_not_what_runs),
        FORGE_TEST(a_new_file_at_an_old_path_is_a_new_build),
        FORGE_TEST(a_reused_descriptor_does_not_give_the_earlier_library),
        FORGE_TEST(a_plugin_finds_its_libraries_through_origin),
        FORGE_TEST(a_plugin_that_the_application_mapped_is_not_mapped_again),
        FORGE_TEST(a_plugin_keeps_its_symbol_to_itself),
        FORGE_TEST(identical_files_give_one_build_even_after_the_first_is_gone),
        FORGE_TEST(a_loaded_file_that_was_overwritten_in_place_is_refused),
        FORGE_TEST(loaded_plugins_outlive_a_copy_over_their_files),
        FORGE_TEST(threads_that_race_to_load_get_one_build),
        FORGE_TEST(unusual_folder_names_do_no_harm),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
