/* Any minor version of the ABI works, older or newer. All else is refused by name. */
#include "plugin/forge/attempt.h"

/* The toy's slots past its table's size, and those that this core does not know, abort. */
static void assert_toy_works(void)
{
    tenon_device *device;
    tenon_event *event;
    const int32_t sent[] = {3, 1, 4};
    int32_t received[3];
    assert_ok(tenon_device_open("toy", &device));
    tenon_stream *stream = tenon_device_stream(device);
    const tenon_buffer buffer = support_upload(stream, "digits", TENON_I32, 3, sent);
    assert_ok(tenon_event_create(device, &event));
    assert_ok(tenon_event_record(stream, event));
    assert_ok(tenon_event_sync(event));
    assert_ok(tenon_download(stream, received, buffer, sizeof received));
    assert_memory_equal(received, sent, sizeof sent);
    assert_ok(tenon_device_close(device));
}

static void a_table_that_ends_after_the_mandatory_slots_works(void **state)
{
    FORGE(*state, .does.table_bytes = offsetof(tenon_backend, image_check));
    assert_toy_works();
}

static void a_longer_table_of_a_newer_minor_works(void **state)
{
    FORGE(*state, .abi = "1.99", .more_lines = "future=yes\n",
          .does = {.table_minor = 99, .table_bytes = sizeof(tenon_backend) + 64});
    assert_toy_works();
}

static void another_major_is_refused_on_its_note(void **state)
{
    const char *ours = keep("has ABI 1.%d", TENON_ABI_MINOR);
    const char *backend = FORGE(*state, .abi = "2.3");
    assert_fails(try_open("toy"), TENON_ERROR_VERSION, backend, "ABI 2.3", ours);
    assert_false(forge_has_run(backend));

    FORGE(*state, .abi = "1.0");
    const char *kernels = FORGE(*state, .name = "vec", .abi = "0.9");
    assert_fails(try_load("toy", "vec"), TENON_ERROR_VERSION, kernels, "ABI 0.9", ours);
    assert_false(forge_has_run(kernels));
}

static void another_note_format_is_refused(void **state)
{
    const char *path = FORGE(*state, .note = "format=2\n");
    assert_fails(try_open("toy"), TENON_ERROR_VERSION, path, "format 2", "format 1");
}

static void code_of_another_major_is_refused_whatever_its_note_says(void **state)
{
    const char *path = FORGE(*state, .does.table_major = 2);
    assert_fails(try_open("toy"), TENON_ERROR_VERSION, path, "table of version 2.0", "has 1.");
    FORGE(*state, .does.entry_major = 3);
    assert_fails(try_open("toy"), TENON_ERROR_VERSION, path, "ABI 3.0", "has ABI 1.");
    FORGE(*state, .does.declines = true);
    assert_fails(try_open("toy"), TENON_ERROR_VERSION, path, "declines");
}

static void each_missing_mandatory_slot_is_refused(void **state)
{
    for (uint32_t slot = sizeof(tenon_table); slot < offsetof(tenon_backend, image_check);
         slot += sizeof(void *)) {
        const char *path = FORGE(*state, .does.empty_slot = slot);
        assert_fails(try_open("toy"), TENON_ERROR_BAD_PLUGIN, path, "lacks the mandatory slot");
    }
    FORGE(*state, .does.empty_slot = offsetof(tenon_backend, stream_sync));
    assert_fails(try_open("toy"), TENON_ERROR_BAD_PLUGIN, "slot stream_sync ");
    FORGE(*state, .does.table_bytes = offsetof(tenon_backend, launch) + 4);
    assert_fails(try_open("toy"), TENON_ERROR_BAD_PLUGIN, "slot launch ");
    FORGE(*state, .does.has_no_table = true);
    assert_fails(try_open("toy"), TENON_ERROR_BAD_PLUGIN, "has no backend table");
}

static void half_an_optional_group_is_refused(void **state)
{
    FORGE(*state, .does.has_half_the_events = true);
    assert_fails(try_open("toy"), TENON_ERROR_BAD_PLUGIN, "event_create but not event_destroy");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        FORGE_TEST(a_table_that_ends_after_the_mandatory_slots_works),
        FORGE_TEST(a_longer_table_of_a_newer_minor_works),
        FORGE_TEST(another_major_is_refused_on_its_note),
        FORGE_TEST(another_note_format_is_refused),
        FORGE_TEST(code_of_another_major_is_refused_whatever_its_note_says),
        FORGE_TEST(each_missing_mandatory_slot_is_refused),
        FORGE_TEST(half_an_optional_group_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
