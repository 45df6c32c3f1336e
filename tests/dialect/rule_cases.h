/* Sources that break the dialect's rules, and one that comes close to each. */
#ifndef TESTS_DIALECT_RULE_CASES_H
#define TESTS_DIALECT_RULE_CASES_H

/* The helpers begin on line 2, and if they are one line, the body begins on line 4. */
#define CASE_FORMAT                                                                            \
    "#include <tenon/kernel.h>\n%s\n"                                                          \
    "TN_KERNEL(k, (int64_t n, TN_GLOBAL float *x, TN_RESULT(float) r)) { float sum = 0;\n%s\n" \
    "tn_reduce_sum(r, sum); }\n"

typedef struct broken_rule {
    const char *helpers, *body;
    int line;
    const char *message;
} broken_rule;

/* clang-format off */

static const broken_rule within_one_function[] = {
    {"", "TN_ITEMS(i, n) x[i] = 1;", 4, "TN_ITEMS cannot stand outside TN_GROUPS"},
    {"", "TN_GROUPS(g, n) sum = 0;\nTN_ITEMS_SIMD(i, n) x[i] = 1;", 5,
     "TN_ITEMS cannot stand outside TN_GROUPS"},
    {"", "TN_FOR(i, n)\nTN_ITEMS_2D(j, k, n, n) x[i] = 1;", 5, "TN_ITEMS cannot stand inside TN_FOR"},
    {"", "TN_GROUPS(g, n) TN_ITEMS(i, n)\nTN_ITEMS_3D(j, k, l, n, n, n) x[i] = 1;", 5,
     "TN_ITEMS cannot stand inside TN_ITEMS"},
    {"", "tn_barrier();", 4, "tn_barrier() cannot stand outside TN_GROUPS"},
    {"", "TN_FOR_SIMD(i, n) {\ntn_barrier(); }", 5, "tn_barrier() cannot stand inside TN_FOR"},
    {"", "TN_FOR_3D(i, j, k, n, n, n) if (i) x[i] = 1; else if (j) do sum = 1; while (0); else\n"
         "tn_barrier();", 5, "tn_barrier() cannot stand inside TN_FOR"},
    {"", "TN_GROUPS_2D(g, h, n, n) TN_ITEMS_2D(i, j, n, n) switch (i) { case 1:\ntn_barrier(); }", 5,
     "tn_barrier() cannot stand inside TN_ITEMS"},
    {"TN_FN void f(void) { TN_ITEMS(i, 4) tn_barrier(); }", "", 2,
     "tn_barrier() cannot stand inside TN_ITEMS"},
    {"", "TN_FOR(i, n)\nTN_FOR(j, n) x[i] = 1;", 5, "TN_FOR cannot stand inside TN_FOR"},
    {"", "TN_GROUPS_3D(f, g, h, n, n, n)\nTN_FOR_2D(i, j, n, n) x[i] = 1;", 5,
     "TN_FOR cannot stand inside TN_GROUPS"},
    {"", "TN_FOR_2D(i, j, n, n)\nTN_GROUPS(g, n) x[i] = 1;", 5, "TN_GROUPS cannot stand inside TN_FOR"},
    {"", "TN_GROUPS(g, n) TN_ITEMS(i, n)\nTN_FOR(j, n) x[i] = 1;", 5,
     "TN_FOR cannot stand inside TN_ITEMS"},
    {"TN_FN void f(TN_GLOBAL float *p) { TN_FOR(i, 4) p[i] = 1; }", "", 2,
     "TN_FOR cannot stand in a helper"},
    {"", "TN_FOR(i, n)\ntn_reduce_max(r, sum);", 5, "a reduction cannot stand inside TN_FOR"},
    {"", "TN_GROUPS(g, n)\ntn_reduce_min(r, sum);", 5, "a reduction cannot stand inside TN_GROUPS"},
    {"TN_FN void f(TN_RESULT(float) r, float v) { tn_reduce_sum(r, v); }", "", 2,
     "a reduction cannot stand in a helper"},
    {"TN_KERNEL(j, (TN_GLOBAL float *a, const float *b)) { TN_FOR(i, 1) *a = *b; }", "", 2,
     "kernel \"j\": the pointer parameter \"b\" must be declared TN_GLOBAL"},
    {"TN_STRUCT(view, (TN_GLOBAL float *cells;));", "", 2,
     "member \"TN_GLOBAL float *cells\": a TN_STRUCT cannot hold a pointer"},
    {"TN_KERNEL(j, (TN_RESULT(float) *a)) {}", "", 2, "\"TN_RESULT(float) *a\": \"*\" is out of place"},
    {"TN_KERNEL(j, (TN_GLOBAL float a)) {}", "", 2, "\"TN_GLOBAL float a\": only a pointer"},
};

#define WAIT "TN_FN void wait_here(void) { tn_barrier(); }"
#define GET(qualifier) "TN_FN float get(int k, " qualifier " const float *p) { return p[k]; }"

static const broken_rule across_calls_and_jumps[] = {
    {WAIT, "TN_FOR(i, n)\nwait_here();", 5, "wait_here() reaches TN_ITEMS or tn_barrier(), so its "
     "call cannot stand inside TN_FOR"},
    {"TN_FN int all(void) { TN_ITEMS(i, 4) {} return 1; }", "TN_GROUPS(g, all()) {}", 4,
     "call cannot stand outside TN_GROUPS"},
    {"TN_FN void wait_here(void); TN_FN void outer(void) { wait_here(); } " WAIT,
     "TN_GROUPS(g, n) TN_ITEMS(i, n)\nouter();", 5, "call cannot stand inside TN_ITEMS"},
    {"", "TN_FOR(i, n) if (x[i] > 0)\nbreak;", 5, "break cannot leave TN_FOR"},
    {"", "TN_FOR_SIMD(i, n) { for (;;) {}\nbreak; }", 5, "break cannot leave TN_FOR"},
    {"", "TN_GROUPS(g, n) TN_ITEMS_2D(i, j, n, n) while (i)\nreturn;", 5, "return cannot leave TN_ITEMS"},
    {"", "TN_GROUPS(g, n)\ngoto out;\nout:", 5, "goto cannot leave TN_GROUPS"},
    {"TN_SHARED float tile[4];", "", 2, "TN_SHARED cannot stand outside a kernel"},
    {"TN_FN void f(void) { TN_SHARED float tile[4]; }", "", 2, "TN_SHARED cannot stand in a helper"},
    {"", "TN_FOR(i, n) {\nTN_SHARED float own[4]; }", 5, "TN_SHARED cannot stand inside TN_FOR"},
    {GET(""), "TN_FOR(i, n) { sum += sum * x[i];\nsum += get(0, x + i); }", 5,
     "\"p\" is given the address of a buffer, so it must be declared TN_GLOBAL"},
    {GET("TN_LOCAL"), "TN_FOR(i, n) sum += get(0, &x[i]);", 4, "must be declared TN_GLOBAL"},
    {GET(""), "TN_SHARED float tile[4]; sum = get(0, tile);", 4, "must be declared TN_LOCAL"},
    {GET("TN_GLOBAL"), "sum = get(0, &sum);", 4, "must be declared without TN_GLOBAL"},
    {"", "TN_FOR(i, n) { float *row = x + i; *row = 1; }", 4,
     "\"row\" is given the address of a buffer"},
};

static const char lawful_helpers[] =
    "TN_STRUCT(pair, (float a, b;));\n"
    "typedef struct { TN_GLOBAL float *cells; } view;\n"
    WAIT "\n" GET("") "\n"
    "TN_FN float far(const TN_GLOBAL float *TN_RESTRICT p) { return *(TN_GLOBAL const float *)p; }\n"
    "TN_FN float in_view(const view *v) { return far(&v->cells[0]) + far(v->cells); }\n"
    "TN_FN void stage(TN_LOCAL float *tile, float TN_GLOBAL *from)\n"
    "{ TN_ITEMS(i, 4) tile[i] = far(from + i); wait_here(); }\n";

static const char lawful_body[] =
    "TN_SHARED float tile[4];\n"
    "if (n < 0) return;\n"
    "const view whole = {x};\n"
    "TN_GROUPS(g, n) {\n"
    "    TN_SHARED float inner[4];\n"
    "    if (g == 9) continue;\n"
    "    for (int pass = 0; pass < 2; ++pass) { stage(tile, x); if (g) break; tn_barrier(); }\n"
    "    TN_ITEMS(i, 4) if (i) inner[i] = 1; else do break; while (1);\n"
    "    tn_barrier();\n"
    "    TN_ITEMS_SIMD(i, 4) x[i] = inner[i];\n"
    "}\n"
    "TN_FOR(i, n) {\n"
    "    switch (i) { case 0: break; default: goto next; }\n"
    "    { float x[2] = {1, 2}; sum += get(0, x); }\n"
    "    { float y = 0, *x = &y; sum += get(0, x); }\n"
    "    { float y = 0; for (float *x = &y; x == &y; ++x) sum += get(0, x); }\n"
    "    { int skip = 0; sum += n * skip; sum += far(skip + x); }\n"
    "    sum += far(x) + in_view(&whole);\n"
    "next:;\n"
    "}\n";

/* clang-format on */

#endif
