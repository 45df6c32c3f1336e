/* Checking and loading the cpu backend's images. */
#include "backend.h"
#include "frames.h"
#include "support/support.h"

#include <dlfcn.h>
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

static char bytes[1 << 20];
static size_t size;
static bool has_memory_files = true;

/* Stands in for the C library's, as on a kernel that lacks the call. */
int memfd_create(const char *name, unsigned flags)
{
    errno = ENOSYS;
    return has_memory_files ? (int)syscall(SYS_memfd_create, name, flags) : -1;
}

static void read_image(int answer)
{
    FILE *file = fopen(support_path("lib/tenon-tests/cpu_test_image_%d.image", answer), "rb");
    assert_non_null(file);
    memset(bytes, 0, sizeof bytes);
    size = fread(bytes, 1, sizeof bytes - 1, file);
    assert_int_equal(fclose(file), 0);
}

static int load_and_ask(int answer)
{
    read_image(answer);
    tenon_backend_image *image = NULL;
    assert_ok(image_load(NULL, TAG, bytes, size, &image));
    const int *found = dlsym(image->library, "answer");
    const int said = found ? *found : 0;
    image_unload(image);
    return said;
}

static void an_image_is_never_taken_for_an_earlier_one_that_stayed_mapped(void **state)
{
    (void)state;
    assert_int_equal(load_and_ask(1), 1);
    assert_int_equal(load_and_ask(2), 2);
    assert_int_equal(load_and_ask(1), 1);
}

static void without_memory_files_a_temporary_file_serves_and_is_removed(void **state)
{
    (void)state;
    char folder[4096];
    (void)snprintf(folder, sizeof folder, "%s/images", support_folder());
    assert_int_equal(mkdir(folder, 0700), 0);
    has_memory_files = false;
    assert_int_equal(setenv("TMPDIR", folder, 1), 0);
    assert_int_equal(load_and_ask(2), 2);
    assert_int_equal(rmdir(folder), 0);
    /* Now that the folder is gone, another serves. */
    assert_int_equal(load_and_ask(1), 1);
    has_memory_files = true;
}

static void an_image_of_another_level_or_machine_is_refused(void **state)
{
    (void)state;
    read_image(1);
    assert_ok(image_check(TAG, bytes, size));
    const bool on_arm = strcmp(TAG, "armv8-a") == 0;
    assert_fails(image_check(on_arm ? "x86-64" : "armv8-a", bytes, size), TENON_ERROR_BAD_PLUGIN,
                 "another instruction set");
    if (!on_arm)
        assert_fails(image_check("x86-64-v3", bytes, size), TENON_ERROR_BAD_PLUGIN,
                     "for x86-64-v3 was compiled for x86-64;");
}

static void damaged_bytes_are_refused_before_they_are_mapped(void **state)
{
    (void)state;
    read_image(1);
    tenon_backend_image *image = NULL;
    assert_fails(image_load(NULL, TAG, bytes, 10, &image), TENON_ERROR_BAD_PLUGIN, "no 64-bit");
    assert_fails(image_load(NULL, TAG, bytes, 100, &image), TENON_ERROR_BAD_PLUGIN, "truncated");
    assert_fails(image_load(NULL, TAG, bytes, 1000, &image), TENON_ERROR_BAD_PLUGIN, "truncated");
    for (char *mark = NULL; (mark = memmem(bytes, size, "tenon-cpu", 9));)
        *mark = 'x';
    assert_fails(image_load(NULL, TAG, bytes, size, &image), TENON_ERROR_BAD_PLUGIN, "dialect");
}

static void a_missing_entry_is_named(void **state)
{
    (void)state;
    read_image(1);
    tenon_backend_image *image = NULL;
    tenon_backend_kernel *kernel = NULL;
    assert_ok(image_load(NULL, TAG, bytes, size, &image));
    const tenon_kernel_signature signature = {.symbol = "tn_kernel_absent"};
    assert_fails(kernel_find(image, &signature, NULL, &kernel), TENON_ERROR_BAD_PLUGIN,
                 "tn_kernel_absent");
    image_unload(image);
}

static void a_thousand_images_hold_few_descriptors(void **state)
{
    (void)state;
    static tenon_backend_image *images[1000];
    struct rlimit before;
    assert_int_equal(getrlimit(RLIMIT_NOFILE, &before), 0);
    assert_int_equal(setrlimit(RLIMIT_NOFILE, &(struct rlimit){32, before.rlim_max}), 0);
    for (int i = 0; i < (int)COUNT_OF(images); ++i) {
        read_image(1 + i % 2);
        assert_ok(image_load(NULL, TAG, bytes, size, &images[i]));
        int *answer = dlsym(images[i]->library, "answer");
        assert_int_equal(*answer, 1 + i % 2);
        assert_true(i < 2 || answer != dlsym(images[i - 2]->library, "answer"));
    }
    for (size_t i = 0; i < COUNT_OF(images); ++i)
        image_unload(images[i]);
    assert_int_equal(setrlimit(RLIMIT_NOFILE, &before), 0);
}

/* The words are an assembler's output. */
static void the_frames_of_arm_code_are_summed(void **state)
{
    (void)state;
    static const uint32_t code[] = {
        0xd10083ff, /* sub sp, sp, #32 */
        0xd14027ff, /* sub sp, sp, #9, lsl #12 */
        0xd280020c, /* mov x12, #16 */
        0xf2a0200c, /* movk x12, #256, lsl #16 */
        0xcb2c63ff, /* sub sp, sp, x12 */
        0xb27c53ec, /* mov x12, #0x1fffff0 */
        0xcb2c63ff, /* sub sp, sp, x12 */
        0xd17fffe9, /* sub x9, sp, #0xfff, lsl #12 */
        0xd1401d29, /* sub x9, x9, #7, lsl #12 */
        0xd1401463, /* sub x3, x3, #5, lsl #12, which is no frame */
    };
    assert_int_equal(cpu_frames_bytes(EM_AARCH64, (tenon_bytes){(const void *)code, sizeof code}),
                     9 * 4096 + (256 << 16) + 16 + 0x1fffff0 + 0xfff000 + 0x7000);
}

static void an_address_within_a_frame_is_not_taken_for_a_frame(void **state)
{
    (void)state;
    static const unsigned char code[] = {
        0x4c, 0x8d, 0x9c, 0x24, 0x00, 0x00, 0xff, 0xff, /* lea r11, [rsp - 0x10000] */
        0x48, 0x81, 0xec, 0x00, 0x10, 0x00, 0x00,       /* sub rsp, 0x1000 */
        0x4c, 0x8d, 0x9c, 0x24, 0x40, 0x09, 0x00, 0x00, /* lea r11, [rsp + 0x940] */
        0x48, 0x81, 0xec, 0x00, 0xf0, 0xff, 0xff,       /* sub rsp, -0x1000 */
        0xb8, 0x00, 0x00, 0x00, 0x80, 0x48, 0x29, 0xc4, /* mov eax, 0x80000000; sub rsp, rax */
    };
    assert_int_equal(cpu_frames_bytes(EM_X86_64, (tenon_bytes){code, sizeof code}), 0x80011000);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_image_is_never_taken_for_an_earlier_one_that_stayed_mapped),
        cmocka_unit_test(without_memory_files_a_temporary_file_serves_and_is_removed),
        cmocka_unit_test(an_image_of_another_level_or_machine_is_refused),
        cmocka_unit_test(damaged_bytes_are_refused_before_they_are_mapped),
        cmocka_unit_test(a_missing_entry_is_named),
        cmocka_unit_test(a_thousand_images_hold_few_descriptors),
        cmocka_unit_test(the_frames_of_arm_code_are_summed),
        cmocka_unit_test(an_address_within_a_frame_is_not_taken_for_a_frame),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
