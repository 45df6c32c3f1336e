/* Which machine code counts as waiting for the kernel before it. */
#include "prologue.h"

#include "support/support.h"

#include <elf.h>
#include <stddef.h>

enum {
    WAIT = 0x782e,
    MOST_INSTRUCTIONS = 8
};

typedef struct cubin {
    Elf64_Ehdr header;
    Elf64_Shdr sections[3];
    char names[16];
    uint16_t code[MOST_INSTRUCTIONS][8];
} cubin;

/* `code` holds the low 16 bits of each instruction. */
static bool waits(const uint16_t code[MOST_INSTRUCTIONS], int major)
{
    cubin file = {
        .header = {.e_ident = {ELFMAG0, ELFMAG1, ELFMAG2, ELFMAG3, ELFCLASS64, ELFDATA2LSB},
                   .e_shoff = offsetof(cubin, sections),
                   .e_shentsize = sizeof(Elf64_Shdr),
                   .e_shnum = COUNT_OF(file.sections),
                   .e_shstrndx = 1},
        .sections[1] = {.sh_offset = offsetof(cubin, names), .sh_size = sizeof file.names},
        .sections[2] = {.sh_name = 1,
                        .sh_offset = offsetof(cubin, code),
                        .sh_size = sizeof file.code},
        .names = "\0.text.k"};
    for (int i = 0; i < MOST_INSTRUCTIONS; ++i)
        file.code[i][0] = code[i];
    return prologue_waits(&file, sizeof file, "k", major);
}

#define CODE(...) ((const uint16_t[MOST_INSTRUCTIONS]){__VA_ARGS__})

/* As nvcc 13.0 begins a kernel that calls tn_await_inputs(). */
static void loads_of_parameters_may_precede_the_wait(void **state)
{
    (void)state;
    assert_true(waits(CODE(0x7b82, 0x7b82, 0x7ab9, 0x780c, 0x7b82, 0x882d, WAIT), 9));
    assert_true(waits(CODE(0x7b82, 0x7b82, 0x77ac, 0x780c, 0x7b82, 0x882d, WAIT), 10));
    assert_true(waits(CODE(0x7b82, 0x77ac, 0x7b82, 0x7919, 0x79c3, WAIT), 12));
}

static void a_load_through_an_address_may_not(void **state)
{
    (void)state;
    assert_false(waits(CODE(0x7b82, 0x77ac, 0x79ac, WAIT), 10));
    assert_false(waits(CODE(0x7b82, 0x77ac, 0x09ac, WAIT), 12));
    assert_false(waits(CODE(0x7b82, 0x7ab9, 0x7981, WAIT), 9));
}

static void no_other_form_of_a_load_of_constants_is_trusted(void **state)
{
    (void)state;
    static const uint16_t loads[] = {0x77ac, 0x7ab9, 0x7b82};
    for (size_t i = 0; i < COUNT_OF(loads); ++i) {
        for (unsigned form = 0; form < 8; ++form)
            assert_int_equal(waits(CODE((uint16_t)(loads[i] ^ form << 9), WAIT), 10), form == 0);
    }
}

static void the_wait_must_be_unconditional_on_a_known_gpu(void **state)
{
    (void)state;
    assert_false(waits(CODE(0x7b82, WAIT & 0xfff), 9));
    assert_false(waits(CODE(0x7b82, WAIT), 13));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(loads_of_parameters_may_precede_the_wait),
        cmocka_unit_test(a_load_through_an_address_may_not),
        cmocka_unit_test(no_other_form_of_a_load_of_constants_is_trusted),
        cmocka_unit_test(the_wait_must_be_unconditional_on_a_known_gpu),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
