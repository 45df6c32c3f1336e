/* A faulty file is refused with its path and the cause, before any of its code has run. */
#include "plugin/forge/attempt.h"

#include <elf.h>
#include <sys/stat.h>

#define assert_refused(path, cause)                                                     \
    do {                                                                                \
        const char *refused = path;                                                     \
        assert_fails(try_load("toy", refused), TENON_ERROR_BAD_PLUGIN, refused, cause); \
        assert_false(forge_has_run(refused));                                           \
    } while (0)

#define KERNELS(...) FORGE(*state, .name = "vec", __VA_ARGS__)

static int set_up(void **state)
{
    forge_set_up(state);
    FORGE(*state, .archs = "t20");
    return 0;
}

static void a_sound_file_loads_and_its_constructor_runs(void **state)
{
    const char *path = KERNELS(.more_lines = "colour=green\n");
    assert_false(forge_has_run(path));
    assert_loads("toy", path, path, "t20");
    assert_true(forge_has_run(path));
}

static void the_note_must_agree_with_the_symbol(void **state)
{
    assert_refused(KERNELS(.symbol_archs = "t20a"),
                   "the note spells tenon_abi1__vec__toy__t20, and the file exports "
                   "tenon_abi1__vec__toy__t20a");
    assert_refused(KERNELS(.exports_more = true), "exports tenon_abi_spare besides");
}

static void the_images_must_agree_with_the_tags(void **state)
{
    assert_refused(KERNELS(.image_tags = "t20,t30"), "image for t30, which is not in its set t20");
    assert_refused(KERNELS(.archs = "t20,t30", .image_tags = "t20"), "no image for t30");
    assert_refused(KERNELS(.archs = "t20,t30", .image = "t20"),
                   "disagrees with its tag t30: it was built for t20");
    assert_refused(KERNELS(.archs = "sm_80,t20"), "\"sm_80\" is no toy tag");
}

static void a_changed_image_fails_its_digest(void **state)
{
    const char *path = KERNELS(.manifest = "kernel sound (int32_t n)\n");
    patch_text(path, "kernel sound", "kernel wound");
    assert_refused(path, "image for t20 does not match its digest");
}

static void a_damaged_note_is_refused_by_its_fault(void **state)
{
    assert_refused(KERNELS(.archs = "t21,t20"), "t21,t20 is not in canonical form");
    assert_refused(KERNELS(.more_lines = "name=other\n"), "gives \"name\" twice");
    assert_refused(KERNELS(.more_lines = "noise\n"), "\"noise\" is not key=value");
    assert_refused(KERNELS(.note = "format=1\nabi=1.0\n"), "lacks \"version\"");
    assert_refused(KERNELS(.abi = "1"), "abi=1 is not valid");
    assert_refused(KERNELS(.version = "1\033[2J"), "version=1\\x1b[2J is not valid");
    assert_refused(KERNELS(.digest = 'x'), "digest=xxx");
}

static void code_that_contradicts_its_note_is_refused(void **state)
{
    const char *path = KERNELS(.answer = "format=1\n");
    assert_fails(try_load("toy", path), TENON_ERROR_BAD_PLUGIN, path, "another plugin");
}

static void a_file_cut_at_any_length_is_refused(void **state)
{
    const char *path = KERNELS(.archs = "t20");
    struct stat whole;
    assert_int_equal(stat(path, &whole), 0);
    for (off_t size = whole.st_size - 1; size >= SELFMAG; size -= size > 1024 ? 997 : 31) {
        cut_file(path, (size_t)size);
        assert_refused(path, "is truncated");
    }
    cut_file(path, 0);
    assert_refused(path, "is empty");
}

static void another_tag_is_not_advised_for_an_empty_file(void **state)
{
    cut_file(KERNELS(.archs = "t20"), 0);
    assert_fails(try_load("toy", "vec"), TENON_ERROR_BAD_PLUGIN, "is empty", "install the plugin");
    assert_null(strstr(tenon_last_error(), "ARCHS"));
}

static void a_file_for_another_machine_is_refused(void **state)
{
    const char *path = KERNELS(.archs = "t20");
    patch_at(path, offsetof(Elf64_Ehdr, e_machine), &(uint16_t){EM_RISCV}, 2);
    assert_refused(path, "is for another machine: RISC-V");
    patch_at(path, EI_CLASS, &(uint8_t){ELFCLASS32}, 1);
    assert_refused(path, "not 64-bit");
}

static void a_file_without_sections_loads(void **state)
{
    const char *path = KERNELS(.archs = "t20");
    patch_at(path, offsetof(Elf64_Ehdr, e_shoff), &(uint64_t){0}, 8);
    patch_at(path, offsetof(Elf64_Ehdr, e_shnum), &(uint32_t){0}, 4);
    assert_loads("toy", path, path, "t20");
}

static void limits_are_stated(void **state)
{
    const char *path = KERNELS(.archs = "t20");
    patch_at(path, offsetof(Elf64_Ehdr, e_phnum), &(uint16_t){65}, 2);
    assert_refused(path, "limit of 64 segments");
}

static void what_is_no_plugin_is_refused_without_waiting(void **state)
{
    const char *pipe = keep("%s/pipe.so", (char *)*state);
    assert_int_equal(mkfifo(pipe, 0600), 0);
    const char *const cases[][2] = {
        {pipe, "is not a regular file"},
        {*state, "is a folder"},
        {write_whole(keep("%s/text.so", (char *)*state), "GROUP(x)", 8), "is not an ELF file"},
        {support_path("lib/forge/libneighbour.so"), "is not a Tenon plugin"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); ++i)
        assert_fails(try_load("toy", cases[i][0]), TENON_ERROR_BAD_PLUGIN, cases[i][0],
                     cases[i][1]);
    assert_fails(try_load("toy", "./nothing.so"), TENON_ERROR_NOT_FOUND, "./nothing.so");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup(a_sound_file_loads_and_its_constructor_runs, set_up),
        cmocka_unit_test_setup(the_note_must_agree_with_the_symbol, set_up),
        cmocka_unit_test_setup(the_images_must_agree_with_the_tags, set_up),
        cmocka_unit_test_setup(a_changed_image_fails_its_digest, set_up),
        cmocka_unit_test_setup(a_damaged_note_is_refused_by_its_fault, set_up),
        cmocka_unit_test_setup(code_that_contradicts_its_note_is_refused, set_up),
        cmocka_unit_test_setup(a_file_cut_at_any_length_is_refused, set_up),
        cmocka_unit_test_setup(another_tag_is_not_advised_for_an_empty_file, set_up),
        cmocka_unit_test_setup(a_file_for_another_machine_is_refused, set_up),
        cmocka_unit_test_setup(a_file_without_sections_loads, set_up),
        cmocka_unit_test_setup(limits_are_stated, set_up),
        cmocka_unit_test_setup(what_is_no_plugin_is_refused_without_waiting, set_up),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
