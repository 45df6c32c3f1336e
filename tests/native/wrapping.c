/* Wrapped memory among Tenon's checks. */
#include "launch/fixture.h"

/* A second buffer over all the memory of `buffer`. */
static tenon_buffer alias_of(tenon_buffer buffer)
{
    void *memory = NULL;
    uint64_t offset_bytes = 1;
    tenon_buffer alias;
    assert_ok(tenon_buffer_native(stream, buffer, &memory, &offset_bytes));
    assert_int_equal(offset_bytes, 0);
    assert_ok(tenon_buffer_wrap(stream, "alias", buffer.type, buffer.count, memory, &alias));
    return alias;
}

static void restrict_and_graphs_see_through_an_alias(void **state)
{
    (void)state;
    const tenon_buffer buffer = zeros("x", TENON_I32, 4);
    const tenon_buffer alias = alias_of(buffer);
    tenon_graph *graph = NULL;
    assert_fails(TENON_LAUNCH(stream, probe("add"), tenon_items(4), 4, alias, buffer),
                 TENON_ERROR_SIGNATURE, "overlaps");
    assert_ok(tenon_graph_begin(stream));
    assert_ok(TENON_LAUNCH(stream, probe("visit"), tenon_items(4), 4, buffer));
    assert_ok(TENON_LAUNCH(stream, probe("visit"), tenon_items(4), 4, alias));
    assert_ok(tenon_graph_end(stream, &graph));
    assert_int_equal(tenon_graph_describe(graph)->edges, 1);

    assert_ok(tenon_graph_replay(stream, graph));
    assert_ok(tenon_free(stream, alias));
    assert_fails(tenon_graph_replay(stream, graph), TENON_ERROR_STALE_HANDLE, "alias");
    assert_ok(tenon_graph_destroy(graph));
}

static void wrapped_memory_never_enters_the_pool(void **state)
{
    (void)state;
    tenon_pool_totals before, after;
    const tenon_buffer buffer = zeros("x", TENON_U8, 4096);
    assert_ok(tenon_pool_describe(device, &before));
    const tenon_buffer alias = alias_of(buffer);
    assert_ok(tenon_free(stream, alias));
    assert_ok(tenon_pool_describe(device, &after));
    assert_memory_equal(&before, &after, sizeof before);
    assert_fails(tenon_free(stream, alias), TENON_ERROR_STALE_HANDLE, "freed");
}

static void the_native_stream_is_not_handed_out_while_recording(void **state)
{
    (void)state;
    tenon_native native;
    tenon_graph *graph = NULL;
    assert_ok(tenon_graph_begin(stream));
    assert_fails(tenon_stream_native(stream, &native), TENON_ERROR_RECORDING,
                 "tenon_stream_native");
    assert_fails(tenon_graph_end(stream, &graph), TENON_ERROR_RECORDING, "tenon_stream_native");
}

static void host_memory_must_be_aligned_and_wrapped_once(void **state)
{
    (void)state;
    static _Alignas(16) uint8_t host[64];
    tenon_buffer odd, other;
    assert_ok(tenon_buffer_wrap_host(stream, "none", TENON_F64, 0, NULL, &other));
    assert_ok(tenon_free(stream, other));
    assert_fails(tenon_buffer_wrap_host(stream, "x", TENON_F64, 1, NULL, &other),
                 TENON_ERROR_INVALID_ARGUMENT, "null");
    assert_fails(tenon_buffer_wrap_host(stream, "x", TENON_F64, 1, host + 4, &other),
                 TENON_ERROR_INVALID_ARGUMENT, "aligned to 8");
    if (tenon_buffer_wrap_host(stream, "odd", TENON_U8, 16, host + 1, &odd) ==
        TENON_ERROR_UNSUPPORTED)
        skip();
    assert_fails(tenon_buffer_view(odd, TENON_F64, &other), TENON_ERROR_INVALID_ARGUMENT,
                 "aligned");
    assert_fails(tenon_buffer_wrap_host(stream, "x", TENON_U8, 8, host + 16, &other),
                 TENON_ERROR_INVALID_ARGUMENT, "overlaps the memory of \"odd\"");
    assert_ok(tenon_buffer_wrap_host(stream, "next", TENON_U8, 8, host + 17, &other));
    assert_ok(tenon_free(stream, odd));
    assert_ok(tenon_fill(stream, other, TENON_ARG(9)));
    assert_ok(tenon_free(stream, other));
    assert_true(host[16] == 0 && host[17] == 9 && host[24] == 9 && host[25] == 0);
}

static void an_upload_from_wrapped_memory_follows_the_kernel_that_writes_it(void **state)
{
    (void)state;
    static _Alignas(4096) uint32_t host[1024];
    tenon_buffer wrapped;
    uint32_t found = 0;
    const tenon_buffer copy = zeros("copy", TENON_U32, 1);
    const tenon_status status =
        tenon_buffer_wrap_host(stream, "host", TENON_U32, 1024, host, &wrapped);
    if (status == TENON_ERROR_UNSUPPORTED)
        skip();
    assert_ok(status);
    assert_ok(TENON_LAUNCH(stream, probe("slowly_store"), tenon_items(1), 3000000, 7, wrapped));
    assert_ok(tenon_upload(stream, copy, host, sizeof *host));
    assert_ok(tenon_download(stream, &found, copy, sizeof found));
    assert_ok(tenon_free(stream, wrapped));
    assert_int_equal(host[0], 7);
    assert_int_equal(found, 7);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(restrict_and_graphs_see_through_an_alias),
        cmocka_unit_test(wrapped_memory_never_enters_the_pool),
        cmocka_unit_test(the_native_stream_is_not_handed_out_while_recording),
        cmocka_unit_test(host_memory_must_be_aligned_and_wrapped_once),
        cmocka_unit_test(an_upload_from_wrapped_memory_follows_the_kernel_that_writes_it),
    };
    return RUN_ON_DEVICE(tests);
}
