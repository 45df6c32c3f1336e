/* Sound kernels pass, and each of their mutants is reported. A mutant drops one barrier, or moves
 * one subscript by one. The seed picks the size of a tile, and the direction of each move. Every
 * array is used to both of its ends, so no such mutant is sound. */
#include "fixture.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    SEEDS = 3
};

/* Bodies for the parameters of kernels/case.h, with tiles of W. A space before "]" marks the size
 * of an array, which is no subscript. */
static const char *const originals[] = {
    /* reversing each tile */
    "TN_SHARED double tile[W ];\n"
    "TN_GROUPS(g, n / W) {\n"
    "    TN_ITEMS(i, W) tile[i] = x[g * W + i];\n"
    "    tn_barrier();\n"
    "    TN_ITEMS(i, W) y[g * W + i] = tile[W - 1 - i];\n"
    "}\n",
    /* a scan of each tile */
    "TN_SHARED double sums[W ], before[W ];\n"
    "TN_GROUPS(g, n / W) {\n"
    "    TN_ITEMS(i, W) sums[i] = x[g * W + i];\n"
    "    for (int step = 1; step < W; step *= 2) {\n"
    "        tn_barrier();\n"
    "        TN_ITEMS(i, W) before[i] = i < step ? 0 : *(sums + i - step);\n"
    "        tn_barrier();\n"
    "        TN_ITEMS(i, W) sums[i] += before[i];\n"
    "    }\n"
    "    TN_ITEMS(i, W) z[g * W + i] = sums[i];\n"
    "}\n",
    /* a transpose of each tile */
    "TN_SHARED double tile[W / 2 ][2 ];\n"
    "TN_GROUPS(g, n / W) {\n"
    "    TN_ITEMS_2D(i, j, 2, W / 2) tile[j][i] = x[g * W + j * 2 + i];\n"
    "    tn_barrier();\n"
    "    TN_ITEMS_2D(i, j, W / 2, 2) y[g * W + j * (W / 2) + i] = tile[i][j];\n"
    "}\n",
    /* a periodic stencil, through a buffer */
    "TN_GROUPS(g, n / W) {\n"
    "    TN_ITEMS(i, W) z[g * W + i] = 2 * x[g * W + i];\n"
    "    tn_barrier();\n"
    "    TN_ITEMS(i, W) y[g * W + i] = z[g * W + (i + 1) % W] - z[g * W + (i + W - 1) % W];\n"
    "}\n",
    /* a histogram of each tile */
    "TN_SHARED int32_t bins[2 ];\n"
    "TN_GROUPS(g, n / W) {\n"
    "    TN_ITEMS(i, 2) bins[i] = 0;\n"
    "    tn_barrier();\n"
    "    TN_ITEMS(i, W) tn_atomic_add(&bins[i % 2], (int32_t)x[g * W + i]);\n"
    "    tn_barrier();\n"
    "    TN_ITEMS(i, W) y[g * W + i] = bins[i % 2];\n"
    "}\n",
    /* a polynomial, from private coefficients */
    "TN_FOR(i, n) {\n"
    "    double terms[W ], value = 0;\n"
    "    for (int p = 0; p < W; ++p) terms[p] = p;\n"
    "    for (int p = 0; p < W; ++p) value = value * x[i] + terms[p];\n"
    "    y[i] += value;\n"
    "}\n",
};

static const char barrier[] = "tn_barrier();";

/* Writes the mutant of a body that changes its site number `chosen`, counted from 1, or with 0 the
 * body itself. Gives the number of sites. */
static int write_mutant(FILE *to, const char *body, int chosen, uint64_t *seed)
{
    int sites = 0;
    for (const char *at = body; *at; ++at) {
        if (strncmp(at, barrier, strlen(barrier)) == 0 && ++sites == chosen)
            at += strlen(barrier) - 1;
        else if (*at == ']' && at[-1] != ' ' && ++sites == chosen)
            (void)fputs(support_random(seed) % 2 ? " + 1]" : " - 1]", to);
        else
            (void)fputc(*at, to);
    }
    return sites;
}

static void check_mutants_of(size_t original, uint64_t seed)
{
    static const int widths[] = {4, 8, 10, 20, 40, 50}; /* each divides COUNT */
    char *text = NULL;
    size_t size = 0;
    FILE *source = open_memstream(&text, &size);
    (void)fprintf(source, "#include \"case.h\"\n#define W %d\n",
                  widths[support_random(&seed) % COUNT_OF(widths)]);
    int sites = 0;
    for (int site = 0; site <= sites; ++site) {
        /* After a return no access is certain, so no launch is refused for its extents. */
        (void)fprintf(source, "CASE(mutant_%d) { if (n < 0) return;\n", site);
        sites = write_mutant(source, originals[original], site, &seed);
        (void)fputs("}\n", source);
    }
    assert_int_equal(fclose(source), 0);
    assert_true(sites > 0);

    tenon_module *module = NULL;
    assert_ok(fixture_compile("mutants", text, &module));
    for (int site = 0; site <= sites; ++site) {
        char name[32];
        (void)snprintf(name, sizeof name, "mutant_%d", site);
        const tenon_status status = fixture_launch_case(module, name);
        if (status != (site == 0 ? TENON_OK : TENON_ERROR_DEVICE_FAULT))
            fail_msg("%s gave %s, in:\n%s", name, status ? tenon_last_error() : "no report", text);
    }
    free(text);
}

static void originals_pass_and_mutants_are_reported(void **state)
{
    (void)state;
    for (uint64_t seed = 0; seed < SEEDS * COUNT_OF(originals); ++seed)
        check_mutants_of(seed % COUNT_OF(originals), seed);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(originals_pass_and_mutants_are_reported)};
    return cmocka_run_group_tests(tests, fixture_open, fixture_close);
}
