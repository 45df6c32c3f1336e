#include "gpus/ranking.h"

#include <elf.h>

static void only_canonical_spellings_are_tags(void **state)
{
    (void)state;
    assert_spellings(LIST("sm_75", "sm_90a", "sm_100f", "compute_80", "compute_120a", "sm_130"),
                     LIST("", "sm_", "sm_9", "sm_090", "sm_1000", "sm90", "SM_90", "90", "sm_90 ",
                          "sm_90af", "sm_80a", "sm_90f", "sm_10", "lto_90", "gfx90a"));
}

static void a_cubin_beats_ptx_then_later_beats_earlier_then_narrow_beats_wide(void **state)
{
    (void)state;
    assert_best_first("sm_103", LIST("sm_103a", "sm_103f", "sm_103", "sm_100f", "sm_100",
                                     "compute_103a", "compute_100f", "compute_100", "compute_80"));
}

static void a_mismatch_names_the_rule(void **state)
{
    (void)state;
    assert_mismatch("sm_80", "sm_90", "major versions");
    assert_mismatch("sm_86", "sm_80", "earlier minor");
    assert_mismatch("sm_80", "sm_87", "Tegra");
    assert_mismatch("sm_100f", "sm_101", "Tegra");
    assert_mismatch("sm_100a", "sm_103", "suffix a");
    assert_mismatch("compute_100f", "sm_120", "suffix f");
    assert_mismatch("compute_90", "sm_89", "earlier GPU");
    assert_no_device_tag("sm_90", "sm_90a");
    assert_no_device_tag("sm_90", "compute_90");
    assert_no_device_tag("sm_90", "gfx942");
}

typedef struct cubin {
    Elf64_Ehdr header;
    Elf64_Shdr section;
    Elf64_Nhdr note;
    char owner[12], options[32];
} cubin;

/* The parts of a cubin that tell its target, as nvcc 13.0 writes them for sm_90a. */
static cubin sm_90a_cubin(void)
{
    return (cubin){{.e_ident = {0x7f, 'E', 'L', 'F', ELFCLASS64, ELFDATA2LSB, 1, 0x41, 8},
                    .e_machine = 190,
                    .e_flags = 0x6005a04,
                    .e_shoff = offsetof(cubin, section),
                    .e_shentsize = sizeof(Elf64_Shdr),
                    .e_shnum = 1},
                   {.sh_type = SHT_NOTE, .sh_offset = offsetof(cubin, note), .sh_size = 56},
                   {12, 32, 2000},
                   "NVIDIA Corp",
                   "-arch sm_90a -m 64 "};
}

#define CHECK(tag, image) image_check(tag, &(image), sizeof(image))

static void a_cubin_must_have_its_tags_number_and_suffix(void **state)
{
    (void)state;
    cubin image = sm_90a_cubin();
    assert_ok(CHECK("sm_90a", image));
    assert_fails(CHECK("sm_90", image), TENON_ERROR_BAD_PLUGIN, "compiled for sm_90a");
    assert_fails(CHECK("sm_80", image), TENON_ERROR_BAD_PLUGIN, "compiled for sm_90");
    assert_fails(CHECK("compute_90a", image), TENON_ERROR_BAD_PLUGIN, "not PTX");
    image.header.e_machine = EM_X86_64;
    assert_fails(CHECK("sm_90a", image), TENON_ERROR_BAD_PLUGIN, "not for an NVIDIA GPU");
}

static void an_unknown_layout_is_not_an_error(void **state)
{
    (void)state;
    cubin image = sm_90a_cubin();
    image.header.e_ident[EI_ABIVERSION] = 9;
    image.note.n_type = 2001;
    assert_ok(CHECK("sm_80", image));
}

static void ptx_must_have_its_tags_target(void **state)
{
    (void)state;
    static const char ptx[] = "//\n.version 9.0\n.target sm_90a\n.address_size 64\n";
    assert_ok(CHECK("compute_90a", ptx));
    assert_fails(CHECK("compute_90", ptx), TENON_ERROR_BAD_PLUGIN, "compiled for sm_90a");
    assert_fails(CHECK("sm_90a", ptx), TENON_ERROR_BAD_PLUGIN, "not a cubin");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(only_canonical_spellings_are_tags),
        cmocka_unit_test(a_cubin_beats_ptx_then_later_beats_earlier_then_narrow_beats_wide),
        cmocka_unit_test(a_mismatch_names_the_rule),
        cmocka_unit_test(a_cubin_must_have_its_tags_number_and_suffix),
        cmocka_unit_test(an_unknown_layout_is_not_an_error),
        cmocka_unit_test(ptx_must_have_its_tags_target),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
