/* Shows every image that the build made for this backend, of every plugin and tag, to the backend's
 * table. kernel_find then compares each parameter's offset and size with what the vendor's compiler
 * wrote into the image. */
#include "fixture.h"

#include "lang/signature/manifest.h"
#include "loader/plugin/verify.h"

#include <dlfcn.h>
#include <glob.h>
#include <stdio.h>
#include <stdlib.h>

typedef void kernel_check(tenon_backend_image *image, tenon_kernel_signature *layout,
                          tenon_parameter *parameters);

static const tenon_backend *table;
static tenon_backend_device *device;
static kernel_check *check_kernel;
static size_t kernels_seen;

static void visit_files(const char *pattern, unit_visitor *visit)
{
    glob_t found;
    assert_int_equal(glob(support_path("lib/%s." BACKEND ".*.so", pattern), 0, NULL, &found), 0);
    for (size_t i = 0; i < found.gl_pathc; ++i) {
        plugin_file file;
        assert_ok(plugin_file_open(found.gl_pathv[i], &file));
        if (!table) {
            tenon_plugin_entry *entry;
            void *symbol = dlsym(dlopen(found.gl_pathv[i], RTLD_NOW), file.identity.symbol);
            assert_non_null(symbol);
            memcpy(&entry, &symbol, sizeof entry);
            table = (const tenon_backend *)entry(TENON_ABI_MAJOR, TENON_ABI_MINOR)->table;
        }
        assert_ok(verify_file(&file, visit, NULL));
        plugin_file_close(&file);
    }
    globfree(&found);
}

static tenon_status find(tenon_backend_image *image, const tenon_kernel_signature *layout)
{
    tenon_kernel_limits limits = {.size_bytes = sizeof limits};
    tenon_backend_kernel *kernel = NULL;
    const tenon_status status = table->kernel_find(image, layout, &limits, &kernel);
    if (status)
        return status;
    table->kernel_release(kernel);
    assert_int_equal(limits.resident_groups,
                     FAKE_MULTIPROCESSORS * FAKE_THREADS_PER_MULTIPROCESSOR / 256);
    return TENON_OK;
}

static tenon_status visit_kernels(const void *context, const plugin_unit *unit)
{
    (void)context;
    manifest listed;
    tenon_backend_image *image = NULL;
    assert_ok(manifest_parse(unit->manifest, unit->manifest_bytes, &listed));
    assert_ok(table->image_check(unit->tag, unit->binary, unit->binary_bytes));
    assert_ok(table->image_load(device, unit->tag, unit->binary, unit->binary_bytes, &image));
    for (size_t k = 0; k < listed.kernel_count; ++k, ++kernels_seen) {
        const signature *declared = &listed.kernels[k];
        tenon_parameter parameters[SIGNATURE_MAX_PARAMETERS + 1] = {{0}};
        char symbol[128];
        (void)snprintf(symbol, sizeof symbol, "tn_kernel_%s", declared->name);
        for (uint32_t i = 0; i < declared->parameter_count; ++i)
            parameters[i] = declared->parameters[i].layout;
        tenon_kernel_signature layout = {.size_bytes = sizeof layout,
                                         .block_bytes = declared->block_bytes,
                                         .parameter_count = declared->parameter_count,
                                         .result_count = declared->result_count,
                                         .parameters = parameters,
                                         .symbol = symbol};
        check_kernel(image, &layout, parameters);
    }
    table->image_unload(image);
    manifest_release(&listed);
    return TENON_OK;
}

static void check_kernels(const char *pattern, kernel_check *check)
{
    uint32_t count;
    assert_ok(table->device_count(&count));
    assert_ok(table->device_open(0, &device));
    check_kernel = check;
    kernels_seen = 0;
    visit_files(pattern, visit_kernels);
    table->device_close(device);
    assert_true(kernels_seen > 0);
}

static void expect_found(tenon_backend_image *image, tenon_kernel_signature *layout,
                         tenon_parameter *parameters)
{
    (void)parameters;
    assert_ok(find(image, layout));
}

static void every_kernel_has_the_layout_that_its_image_states(void **state)
{
    (void)state;
    check_kernels("tenon/*", expect_found);
    print_message("%zu kernels in lib/tenon\n", kernels_seen);
}

/* The kernel is mixed(int8_t, int64_t, double *, float). */
static void refuse_changes(tenon_backend_image *image, tenon_kernel_signature *layout,
                           tenon_parameter *parameters)
{
    assert_ok(find(image, layout));
    layout->parameter_count = 3;
    assert_fails(find(image, layout), TENON_ERROR_BAD_PLUGIN, "parameters in its image",
                 "3 in its signature");
    layout->parameter_count = 5;
    assert_fails(find(image, layout), TENON_ERROR_BAD_PLUGIN, "has 4 parameters");
    layout->parameter_count = 4;
    parameters[3].size_bytes = 8;
    assert_fails(find(image, layout), TENON_ERROR_BAD_PLUGIN, "parameter 4",
                 "4 bytes at offset 24 in its image");
    parameters[1].offset_bytes = 4;
    assert_fails(find(image, layout), TENON_ERROR_BAD_PLUGIN, "parameter 2",
                 "8 bytes at offset 8 in its image", "at offset 4 in its signature");
    layout->symbol = "tn_kernel_mix";
    assert_fails(find(image, layout), TENON_ERROR_BAD_PLUGIN, "no entry tn_kernel_mix");
}

static void a_signature_that_differs_from_the_image_is_refused(void **state)
{
    (void)state;
    check_kernels("tenon-tests/recorded", refuse_changes);
}

static tenon_status mislabel(const void *context, const plugin_unit *unit)
{
    (void)context;
    const char *other = IS_CUDA ? "sm_30" : "gfx600";
    if (strncmp(unit->tag, "compute_", strlen("compute_")) == 0)
        other = "compute_30";
    assert_fails(table->image_check(other, unit->binary, unit->binary_bytes),
                 TENON_ERROR_BAD_PLUGIN, other, "was compiled for");
    return TENON_OK;
}

static void an_image_under_another_tag_is_refused(void **state)
{
    (void)state;
    visit_files("tenon-tests/recorded", mislabel);
}

/* Each copy has its exact size, so that a sanitizer sees any read past it. */
static tenon_status damage(const void *context, const plugin_unit *unit)
{
    (void)context;
    uint64_t seed = 1;
    for (int round = 0; round < 2000; ++round) {
        const size_t size =
            round % 4 ? unit->binary_bytes : support_random(&seed) % unit->binary_bytes;
        uint8_t *bytes = calloc(size + 1, 1);
        assert_non_null(bytes);
        memcpy(bytes, unit->binary, size);
        for (int hits = 0; size > 0 && hits < round % 64; ++hits)
            bytes[support_random(&seed) % size] = (uint8_t)support_random(&seed);
        const tenon_status status = table->image_check(unit->tag, bytes, size);
        free(bytes);
        assert_true(status == TENON_OK || status == TENON_ERROR_BAD_PLUGIN);
    }
    return TENON_OK;
}

static void a_damaged_image_is_checked_within_its_bounds(void **state)
{
    (void)state;
    visit_files("tenon-tests/recorded", damage);
}

static int load_backend(void **state)
{
    (void)state;
    visit_files("tenon/backend", NULL);
    return 0;
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        ON_FAKE_MACHINE(every_kernel_has_the_layout_that_its_image_states),
        ON_FAKE_MACHINE(a_signature_that_differs_from_the_image_is_refused),
        ON_FAKE_MACHINE(an_image_under_another_tag_is_refused),
        ON_FAKE_MACHINE(a_damaged_image_is_checked_within_its_bounds),
    };
    return cmocka_run_group_tests(tests, load_backend, NULL);
}
