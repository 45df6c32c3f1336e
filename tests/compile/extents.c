/* What is inferred from a kernel's accesses, and what TN_REQUIRE takes. Launches are only recorded,
 * so that a short buffer which is rightly let through does no harm. */
#include "fixture.h"

#include <tenon/kernel.h>

#include <inttypes.h>
#include <stdio.h>

#define HEAD                                                                                      \
    PREFIX "TN_STRUCT(cell, (int32_t a, b[2];));\n"                                               \
           "TN_STRUCT(shape, (int32_t nx; uint8_t ny; int64_t e[2]; cell c;));\n"                 \
           "TN_FN int64_t at(shape s, int64_t i, int64_t j) { return j * s.nx + i; }\n"           \
           "TN_FN int get(TN_GLOBAL const int32_t *p, int64_t i) { return p[i + 1]; }\n"          \
           "TN_FN int safe(TN_GLOBAL const int32_t *p, int64_t i) { if (i > 1) return 0; return " \
           "p[i]; }\n"                                                                            \
           "TN_FN void halve(int64_t *p) { *p /= 2; }\n"                                          \
           "TN_FN int64_t checked(int64_t i) { tn_assert(i < 2); return i; }\n"
#define PARAMETERS                                                                             \
    "(int64_t n, int32_t m, uint64_t u, shape s, TN_GLOBAL int32_t *x, TN_GLOBAL int32_t *y, " \
    "TN_GLOBAL cell *c)"

TN_STRUCT(cell, (int32_t a, b[2];));
TN_STRUCT(shape, (int32_t nx; uint8_t ny; int64_t e[2]; cell c;));

enum {
    ROOM = 1000
};

static tenon_stream *stream;
static tenon_buffer integers, cells;

static int set_up(void **state)
{
    (void)state;
    assert_ok(tenon_stream_create(device, &stream));
    assert_ok(tenon_alloc(stream, "integers", TENON_I32, ROOM, &integers));
    assert_ok(tenon_alloc(stream, "cells", TENON_STRUCT(cell), ROOM, &cells));
    return 0;
}

static int tear_down(void **state)
{
    (void)state;
    return tenon_stream_destroy(stream);
}

/* For n = 5, m = 3, u = 7 and s = {4, 200, {6, 2}, {9}}: the elements of x, or of c, that are
 * needed. */
static const struct {
    int64_t needed;
    const char *body;
} kernels[] = {
    {5, "TN_FOR(i, n) y[i] += 2 * x[i];"},
    {5, "TN_FOR_SIMD(i, n) x[i] = 1;"},
    {3, "TN_FOR(i, m) x[i]++;"},
    {7, "TN_FOR(i, u) x[i] = 1;"},
    {6, "TN_FOR(i, n) y[i] = x[i + 1] - x[i];"},
    {5, "TN_FOR(i, n - 2) y[i] = x[i] + x[i + 2];"},
    {10, "TN_FOR(i, n) x[2 * i + 1] = 1;"},
    {13, "TN_FOR(i, n) x[i * m] = 1;"},
    {13, "TN_FOR(i, n) y[i] = x[i] + x[i * m];"},
    {5, "TN_FOR(i, n) y[i] = x[i * (m - 3)] + x[i];"},
    {5, "TN_FOR(i, n) x[n - 1 - i] = 1;"},
    {3, "TN_FOR(i, n) y[i] = x[i / 2];"},
    {3, "TN_FOR(i, n) y[i] = x[tn_min(i + 1, m - 1)];"},
    {5, "TN_FOR(i, n) *(x + i) = 1;"},
    {5, "TN_FOR(i, n) tn_atomic_add(&x[i], 1);"},
    {1, "TN_FOR(i, n) tn_atomic_add(x, 1);"},
    {8, "TN_FOR(i, n) { int32_t v[4]; tn_load4(v, x + i); y[i] = v[0]; }"},
    {10, "TN_FOR(i, n) { const int32_t v[2] = {0}; tn_store2(&x[2 * i], v); }"},
    {5, "TN_FOR(i, 1) TN_UNROLL for (int64_t k = 0; k < n; ++k) x[k] = 1;"},
    {5, "TN_FOR(i, n) if (x[i]) y[i] = 1;"},
    {5, "TN_FOR(i, n) { x[i] = 1; if (i) continue; y[i] = 1; }"},
    {5, "TN_FOR(i, n) { for (int k = 0; k < m; ++k) if (y[k]) break; x[i] = 1; }"},
    {5, "TN_FOR(i, n) tn_assert(x[i] > 0);"},
    {5, "TN_FOR(i, n) c[i].b[1] = 1;"},
    {5, "TN_FOR(i, n) (c + i)->a = 1;"},
    {800, "TN_FOR(i, s.nx * s.ny) x[i] = 1;"},
    {8, "TN_FOR(i, s.e[0] + s.e[1]) x[i] = 1;"},
    {9, "TN_FOR(i, s.c.a) x[i] = 1;"},
    {15, "TN_FOR_2D(i, j, n, m) x[j * n + i] = 1;"},
    {27, "TN_FOR_2D(i, j, n, m) x[(j + 1) * (n + 2) + i + 1] = 1;"},
    {60, "TN_FOR_3D(i, j, k, n, m, s.nx) x[(k * m + j) * n + i] = 1;"},
    {12, "TN_FOR_2D(i, j, s.nx, m) x[at(s, i, j)] = 1;"},
    {6, "TN_FOR(i, n) y[i] = get(x, i);"},
    {15, "TN_FOR(i, n) { TN_GLOBAL int32_t *row = x + i * m; for (int k = 0; k < m; ++k) row[k] = "
         "1; }"},
    {8, "TN_FOR(i, m) { if (i) continue; y[i] = 1; } TN_FOR(i, n) x[i + m] = 1;"},
    {5, "TN_GROUPS(g, (n + 1) / 2) TN_ITEMS(i, tn_min(2, n - 2 * g)) x[2 * g + i] = 1;"},
    {4, "const int32_t first = x[m]; TN_FOR(i, n) y[i] = first;"},
    {9, "TN_REQUIRE(tn_count(x) >= n + s.nx); TN_FOR(i, n) x[y[i]] = 1;"},
    {49, "TN_REQUIRE(tn_count(x) >= (n + 2) * u);"},
    {8, "const int64_t all = n + m; TN_REQUIRE(tn_count(x) >= (m > 2 && !(n < 0) ? all : 0));"},
    {24, "TN_REQUIRE(tn_count(x) >= at(s, 0, 1) * tn_max(m << 1, -n % 4));"},

    /* None of these is certain. */
    {0, "TN_FOR(i, n) if (i < m) x[i] = 1;"},
    {0, "TN_FOR(i, n) { if (i >= m) continue; x[i] = 1; }"},
    {0, "TN_FOR(i, n) { switch (y[i]) { case 0: continue; } x[i] = 1; }"},
    {0, "if (m > 0) return; TN_FOR(i, n) x[i] = 1;"},
    {0, "if (m < 0) { TN_FOR(i, n) x[i] = 1; }"},
    {0, "TN_FOR(i, n) y[i] = i < m ? x[i] : 0;"},
    {0, "TN_FOR(i, n) y[i] = i < m && x[i];"},
    {0, "TN_FOR(i, n) y[i] = i >= m || x[i];"},
    {0, "TN_FOR(i, n) y[i] = sizeof x[i];"},
    {0, "TN_FOR(i, n) y[i] = &x[i] == y;"},
    {0, "TN_FOR(i, n) y[i] = c[i].b == y;"},
    {0, "TN_FOR(i, n) y[i] = &c[i].b[1] == y;"},
    {0, "TN_FOR(i, n) y[i] = _Generic(x[i], float: x[i], default: 0);"},
    {0, "n = 0; TN_FOR(i, n) x[i] = 1;"},
    {0, "halve(&n); TN_FOR(i, n) x[i] = 1;"},
    {0, "halve(s.e); TN_FOR(i, s.e[0]) x[i] = 1;"},
    {0, "s.c.a = 0; TN_FOR(i, s.c.a) x[i] = 1;"},
    {0, "x = y; TN_FOR(i, n) x[i] = 1;"},
    {0, "TN_FOR(i, n) { TN_GLOBAL int32_t *x = y; x[i] = 1; }"},
    {0, "{ const int64_t n = y[0]; TN_FOR(i, n) x[i] = 1; }"},
    {0, "TN_FOR(i, n) { int64_t k = i; k /= 2; y[i] = x[k]; }"},
    {0, "TN_FOR(i, n) y[i] = x[(uint8_t)(i + 256)];"},
    {0, "TN_FOR(i, n) { const int8_t k = i + 254; y[i] = x[k]; }"},
    {0, "TN_FOR(i, n) y[i] = x[(s.ny + 4294967295U) % 8];"},
    {0, "TN_FOR(i, n) ((TN_GLOBAL uint8_t *)x)[i] = 1;"},
    {0, "TN_FOR(i, n) y[i] = x[y[i]];"},
    {0, "TN_FOR(i, n) y[i] = safe(x, i);"},
    {0, "TN_FOR(i, n) { tn_assert(i < 2); x[i] = 1; }"},
    {0, "TN_FOR(i, n) x[checked(i)] = 1;"},
    {0, "TN_FOR(i, n) for (int k = 0; k < m; ++k) { x[i * m + k] = 1; if (y[k]) break; }"},
    {0, "TN_FOR(i, n) for (int k = 0; k < m; k += 2) x[i * m + k] = 1;"},
    {0, "TN_FOR(i, n) while (y[i]) y[i] = x[i];"},
    {0, "TN_FOR(i, n) { if (y[i]) goto done; x[i] = 1; done:; }"},

    /* These loops are empty. */
    {0, "TN_FOR(i, n - 5) x[i + 9] = 1;"},
    {0, "TN_FOR_2D(i, j, -n, -m) x[j * -n + i] = 1;"},
    {0, "TN_FOR(i, n) for (int k = m; k < 3; ++k) x[i] = 1;"},
};

static tenon_status record(tenon_kernel *kernel, int64_t n, uint64_t u, int64_t count,
                           bool of_cells)
{
    const shape s = {4, 200, {6, 2}, {9, {0}}};
    tenon_buffer x = integers, c = cells;
    (of_cells ? &c : &x)->count = count;
    assert_ok(tenon_graph_begin(stream));
    const tenon_status status = TENON_LAUNCH(stream, kernel, tenon_items(1), n, 3, u,
                                             TENON_STRUCT_ARG(shape, &s), x, integers, c);
    assert_ok(tenon_graph_cancel(stream));
    return status;
}

static tenon_status compile_body(const char *body)
{
    char source[4096];
    snprintf(source, sizeof source, "%sTN_KERNEL(k, " PARAMETERS ") {\n%s\n}\n", HEAD, body);
    return compile(source, OPTIONS(.name = "user.tn.c"));
}

static void only_certain_accesses_are_required(void **state)
{
    (void)state;
    static char source[1 << 16] = HEAD;
    for (size_t i = 0; i < COUNT_OF(kernels); ++i)
        snprintf(source + strlen(source), sizeof source - strlen(source),
                 "TN_KERNEL(k%zu, " PARAMETERS ") { %s }\n", i, kernels[i].body);
    assert_ok(compile(source, NULL));
    for (size_t i = 0; i < COUNT_OF(kernels); ++i) {
        char name[16];
        snprintf(name, sizeof name, "k%zu", i);
        tenon_kernel *kernel = support_kernel(module, name);
        const int64_t needed = kernels[i].needed;
        const bool of_cells = !strchr(kernels[i].body, 'x');
        if (record(kernel, 5, 7, needed, of_cells) != TENON_OK)
            fail_msg("%s\nis refused: %s", kernels[i].body, tenon_last_error());
        if (needed > 0 && record(kernel, 5, 7, needed - 1, of_cells) != TENON_ERROR_SIGNATURE)
            fail_msg("%s\ntakes %" PRId64 " elements", kernels[i].body, needed - 1);
    }
}

static void extreme_counts_do_not_wrap_and_the_cache_keeps_the_needs(void **state)
{
    (void)state;
    for (int round = 0; round < 2; ++round) {
        assert_ok(compile_body("TN_FOR(i, n) x[4 * i + 3] = 1; TN_FOR(i, u) c[i].a = 1;"));
        assert_int_equal(origin(), round ? TENON_ORIGIN_CACHE : TENON_ORIGIN_COMPILER);
        tenon_kernel *kernel = support_kernel(module, "k");
        assert_fails(record(kernel, INT64_C(1) << 62, 0, ROOM, false), TENON_ERROR_SIGNATURE,
                     "more than 9223372036854775807", "user.tn.c:10");
        assert_ok(record(kernel, INT64_MIN, 0, 0, false));
        /* As an extent, that is -1. */
        assert_ok(record(kernel, 0, UINT64_MAX, 0, true));
    }
}

static void conditions_are_held_to(void **state)
{
    (void)state;
    assert_ok(compile_body("TN_REQUIRE(n % 4 == 0 || u == 1);\nTN_REQUIRE(tn_count(x) >= 8 / n);"));
    tenon_kernel *kernel = support_kernel(module, "k");
    assert_ok(record(kernel, 8, 0, 1, false));
    assert_ok(record(kernel, 7, 1, 1, false));
    assert_fails(record(kernel, 7, 0, 1, false), TENON_ERROR_SIGNATURE, "user.tn.c:10",
                 "(n % 4) == 0", "with n = 7, u = 0");
    assert_fails(record(kernel, 0, 0, 1, false), TENON_ERROR_SIGNATURE, "user.tn.c:11",
                 "divides by zero");
}

static void faulty_declarations_are_explained(void **state)
{
    (void)state;
    static const char *const faults[][2] = {
        {"TN_REQUIRE(tn_count(x) >= y[0] + 1);", "cannot evaluate \"y[0]\""},
        {"TN_REQUIRE(tn_count(x) >= n * 1.5F);", "cannot evaluate \"1.5F\""},
        {"TN_REQUIRE(tn_count(x) >= (int8_t)n);", "cannot evaluate \"(int8_t)n\""},
        {"TN_REQUIRE(tn_count(x) >= nn);", "cannot evaluate \"nn\""},
        {"int64_t k = n; TN_REQUIRE(tn_count(x) >= k); k = 2;", "cannot evaluate \"k\""},
        {"TN_REQUIRE(tn_count(x) == n);", "TN_REQUIRE(tn_count(buffer) >= count)"},
        {"TN_REQUIRE(tn_count(n) >= 1);", "buffer parameters"},
        {"TN_REQUIRE(tn_count(x + 1) >= 1);", "buffer parameters"},
        {"TN_REQUIRE(x, n);", "takes one condition"},
        {"TN_FOR(i, n) TN_REQUIRE(tn_count(x) >= n);", "at the top of a kernel"},
        {"if (m) return; TN_REQUIRE(n > 0);", "at the top of a kernel"},
        {"TN_FOR(i, tn_count(x)) x[i] = 1;", "stands only in TN_REQUIRE"},
    };
    for (size_t i = 0; i < COUNT_OF(faults); ++i)
        assert_fails(compile_body(faults[i][0]), TENON_ERROR_COMPILE, "user.tn.c:10: error",
                     faults[i][1]);
}

static void the_old_language_has_none(void **state)
{
    (void)state;
    assert_ok(compile("#define TN_LANGUAGE_1_0\n" PREFIX KERNEL("k"), NULL));
    tenon_buffer empty = integers;
    empty.count = 0;
    assert_ok(tenon_graph_begin(stream));
    assert_ok(TENON_LAUNCH(stream, support_kernel(module, "k"), tenon_items(1), empty));
    assert_ok(tenon_graph_cancel(stream));
    assert_fails(compile("#define TN_LANGUAGE_1_0\n" PREFIX
                         "TN_KERNEL(k, (int64_t n)) { TN_REQUIRE(n > 0); }\n",
                         NULL),
                 TENON_ERROR_COMPILE, "TN_REQUIRE_is_only_for_portable_sources");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        WITH_NEW_CACHE(only_certain_accesses_are_required),
        WITH_NEW_CACHE(extreme_counts_do_not_wrap_and_the_cache_keeps_the_needs),
        cmocka_unit_test(conditions_are_held_to),
        cmocka_unit_test(faulty_declarations_are_explained),
        cmocka_unit_test(the_old_language_has_none),
    };
    device = support_open();
    return close_after(cmocka_run_group_tests(tests, set_up, tear_down));
}
