/* The kernel: its loops, shared memory and reductions. */
#include "program.h"

#include "declaration.h"
#include "expression.h"
#include "statement.h"
#include "writer.h"

#include <math.h>

static program made;

/* Declared before the loops, and set at the start of each visit. */
static object *scratch;

/* The variables that are reduced, as expressions. Neither is ever read in a loop. */
static const char *total, *extreme;
static bool is_maximum;

/* A struct that holds both and its helper, or null if they are reduced one by one. */
static const char *pair_type, *pair, *join;

/* Its visits are so short that a variant gives several to a thread. */
static bool is_light;

static void draw_inputs(void)
{
    static const double specials[] = {0.0, -0.0, 0.5, -2.5, 1, -1, 1e10, INFINITY, NAN};
    for (int i = 0; i < PROGRAM_VISITS; ++i) {
        const uint64_t bits = random_bits(), small = bits >> below(64);
        made.integers[i] = one_in(3) ? bits : one_in(2) ? small : -small;
        const double unit = (double)(int64_t)random_bits() * 0x1p-63;
        made.reals[i] = one_in(8) ? ONE_OF(specials) : ldexp(unit, below(one_in(4) ? 40 : 5));
    }
}

static void write_join(void)
{
    pair_type = fresh_name();
    join = fresh_name();
    line("typedef struct { uint64_t total; double extreme; } %s;", pair_type);
    line("TN_FN %s %s(%s a, %s b) {", pair_type, join, pair_type, pair_type);
    line("const %s both = {a.total + b.total, %s(a.extreme, b.extreme)};", pair_type,
         is_maximum ? "fmax" : "fmin");
    line("return both;");
    line("}");
}

static void write_head(void)
{
    const char *restricted = one_word_of("|TN_RESTRICT ");
    line("TN_KERNEL(k, (int64_t n, TN_GLOBAL const uint64_t *%sintegers,", restricted);
    line("              TN_GLOBAL const double *reals, TN_GLOBAL uint64_t *%sinteger_probes,",
         restricted);
    line("              TN_GLOBAL double *real_probes, TN_GLOBAL const uint64_t *before_,");
    line("              TN_GLOBAL uint64_t *after_%s)) {",
         made.reduces ? ", TN_RESULT(uint64_t) r, TN_RESULT(double) q" : "");
    object input = {.length = PROGRAM_VISITS, .space = "TN_GLOBAL const ", .is_readable = true};
    input.name = "integers", input.spelling = "uint64_t", input.type = U64;
    *declare() = input;
    input.name = "reals", input.spelling = "double", input.type = F64;
    *declare() = input;
}

static void start_reductions(void)
{
    const char *identity = is_maximum ? "-INFINITY" : "INFINITY";
    if (join) {
        pair = fresh_name();
        line("%s %s = {0, %s};", pair_type, pair, identity);
    }
    total = join ? text("%s.total", pair) : fresh_name();
    extreme = join ? text("%s.extreme", pair) : fresh_name();
    if (!join) {
        line("uint64_t %s = 0;", total);
        line("double %s = %s;", extreme, identity);
    }
}

static void add_to_reductions(void)
{
    const char *term = operand(random_integer(2), PRODUCT);
    line("%s %s %s;", total, one_in(2) ? one_word_of("+=|-=") : text("= %s +", total), term);
    const char *value = text("%s + 0.0", within(random_expression(2), "INFINITY").text);
    if (one_in(3))
        line("if (%s %c %s) %s = %s;", value, is_maximum ? '>' : '<', extreme, extreme, value);
    else
        line("%s = %s(%s, %s);", extreme, one_word_of(is_maximum ? "tn_max|fmax" : "tn_min|fmin"),
             extreme, value);
}

static void deliver_reductions(void)
{
    if (join) {
        line("TN_REDUCE(r, %s, %s) tn_result_set(r, %s);", pair, join, total);
        line("TN_REDUCE(q, %s, %s) tn_result_set(q, %s);", pair, join, extreme);
    } else {
        line("tn_reduce_sum(r, %s);", total);
        line("tn_reduce_%s(q, %s);", is_maximum ? "max" : "min", extreme);
    }
}

/* Every thread runs these. What they declare is only read afterwards. */
static void write_uniform_statements(void)
{
    write_statements((place){.depth = 1}, between(0, 3));
    freeze_objects();
}

/* An extent of `count`. Half have a constant bound as a tile's do, which they may fall short of. */
static const char *item_extent(int count)
{
    static const int slacks[] = {0, 0, 1, 29};
    if (one_in(2))
        return text("%d", count);
    return text("tn_min(%d, n / %d)", count + ONE_OF(slacks), PROGRAM_VISITS / count);
}

/* Opens one of the dialect's loops over a box of `count` indices, a multiple of 4, and gives the
 * number of the visit. An item loop has a null `extent`. */
static const char *open_loop(const char *kind, const char *extent, int count)
{
    const int dimensions = one_in(2) ? 1 : between(2, 3);
    const char *names[3] = {"", "", ""};
    for (int i = 0; i < dimensions; ++i) {
        names[i] = fresh_name();
        *declare() = (object){.name = names[i], .type = I64, .is_readable = true};
    }
    if (dimensions == 1) {
        line("%s(%s, %s) {", kind, names[0], extent ? extent : item_extent(count));
        return names[0];
    }
    const char *quarter = extent ? text("%s / 4", extent) : item_extent(count / 4);
    if (dimensions == 2) {
        line("%s_2D(%s, %s, %s, %s) {", kind, names[0], names[1], quarter,
             extent ? "4" : item_extent(4));
        return text("(%s * %d + %s)", names[1], count / 4, names[0]);
    }
    line("%s_3D(%s, %s, %s, 2, %s, %s) {", kind, names[0], names[1], names[2], quarter,
         extent ? "2" : item_extent(2));
    return text("((%s * %d + %s) * 2 + %s)", names[2], count / 4, names[1], names[0]);
}

/* Gives the visit values of its own, so that its expressions differ from its neighbours'. */
static void begin_visit(const char *number)
{
    line("const int64_t at = %s;", number);
    /* In place, the second read finds what the first statement wrote. */
    line("after_[at] += 3 * before_[at];");
    line("after_[at] ^= before_[at] >> 1;");
    for (int i = 0; i < (is_light ? 1 : 3); ++i) {
        object *it = declare();
        choose_scalar(it);
        line("%s = %s[(at + %d) %% n];", declarator(it),
             is_floating(it->type) ? "reals" : "integers", below(PROGRAM_VISITS));
        it->is_readable = it->is_writable = it->may_be_hidden = true;
    }
    if (scratch) {
        line("%s = %s;", scratch->name, initialiser(scratch, false));
        scratch->is_readable = scratch->is_writable = true;
    }
}

static void end_visit(int statements)
{
    if (made.reduces)
        add_to_reductions();
    write_statements((place){.probed = &made, .in_loop = true, .depth = is_light ? 0 : 2},
                     is_light ? 1 : statements);
    if (scratch)
        scratch->is_readable = scratch->is_writable = false;
    line("}");
}

static void write_flat_loop(void)
{
    const int outer = block_begin();
    begin_visit(open_loop("TN_FOR", "n", PROGRAM_VISITS));
    end_visit(between(12, 24));
    block_end(outer);
}

/* Each item sets its element of one shared array, and may read all of the other. */
static void write_item_loop(const char *group, object *written)
{
    const int outer = block_begin();
    const char *item = open_loop("TN_ITEMS", NULL, PROGRAM_ITEMS);
    written->is_readable = false;
    begin_visit(text("%s * %d + %s", group, PROGRAM_ITEMS, item));
    line("%s[%s] = %s;", written->name, item,
         convertible(random_expression(2), written->type).text);
    end_visit(between(3, 7));
    block_end(outer);
    line("tn_barrier();");
    written->is_readable = true;
}

static void write_groups(object *const shared[2])
{
    const int outer = block_begin();
    const char *group = open_loop("TN_GROUPS", text("n / %d", PROGRAM_ITEMS), PROGRAM_GROUPS);
    write_uniform_statements();
    write_item_loop(group, shared[0]);
    write_uniform_statements();
    /* A pointer that was just declared may lead into the first array, which is written again. */
    object *declared;
    for (int i = block_objects(&declared) - 1; i >= 0; --i)
        declared[i].is_readable &= declared[i].space != shared[0]->space;
    const bool repeats = one_in(3);
    line("%s{", repeats ? "for (int round_ = 0; round_ < 2; ++round_) " : "");
    write_item_loop(group, shared[1]);
    write_item_loop(group, shared[0]);
    line("}");
    line("}");
    block_end(outer);
}

static object *write_shared_array(void)
{
    object *it = declare();
    choose_scalar(it);
    it->length = PROGRAM_ITEMS;
    it->space = "TN_LOCAL ";
    line("TN_SHARED %s;", declarator(it));
    return it;
}

static void write_kernel(bool has_groups)
{
    block_begin();
    write_head();
    object *shared[2] = {NULL, NULL};
    for (int i = 0; has_groups && i < 2; ++i)
        shared[i] = write_shared_array();
    write_uniform_statements();
    scratch = one_in(2) ? declare() : NULL;
    if (scratch) {
        choose_scalar(scratch);
        line("%s;", declarator(scratch));
    }
    if (made.reduces)
        start_reductions();
    if (has_groups)
        write_groups(shared);
    else
        write_flat_loop();
    if (made.reduces)
        deliver_reductions();
    line("}");
}

/* The range decides only the speed, so any will do. */
static tenon_range random_range(bool has_groups)
{
    if (one_in(2))
        return has_groups ? tenon_groups(PROGRAM_GROUPS, PROGRAM_ITEMS)
                          : tenon_items(PROGRAM_VISITS);
    const int count = between(1, 2 * PROGRAM_GROUPS);
    if (!has_groups && one_in(2))
        return tenon_items(count);
    return tenon_groups(count, between(1, 70));
}

const program *program_generate(uint64_t seed)
{
    writer_start(seed);
    scope_start();
    made = (program){.reduces = one_in(2)};
    draw_inputs();
    const bool has_groups = one_in(3);
    made.range = random_range(has_groups);
    is_light = one_in(4);
    is_maximum = one_in(2);
    join = NULL;

    write_file_scope();
    if (made.reduces && one_in(3))
        write_join();
    write_kernel(has_groups);
    made.source = written_source();
    return &made;
}
