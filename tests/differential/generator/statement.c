#include "statement.h"

#include "declaration.h"
#include "expression.h"
#include "writer.h"

#include <float.h>

/* The host's maths functions are not exact either. */
enum {
    REFERENCE_ULPS = 4
};

static void write_probe(place here, expression value, int ulps)
{
    program *it = here.probed;
    if (!it || it->probe_count == PROGRAM_MAX_PROBES)
        return;
    const double epsilon = value.type == F32 ? FLT_EPSILON : DBL_EPSILON;
    it->probes[it->probe_count] = (probe){.line = next_line_number(),
                                          .tolerance = ulps ? (ulps + REFERENCE_ULPS) * epsilon : 0,
                                          .least = value.type == F32 ? FLT_MIN : DBL_MIN};
    line("%s_probes[%d * n + at] = %s;", is_floating(value.type) ? "real" : "integer",
         it->probe_count++, value.text);
}

static void write_random_probe(place here)
{
    int ulps = 0;
    const expression value =
        one_in(4) ? inexact_operation(1, &ulps) : random_expression(between(1, 4));
    write_probe(here, value, ulps);
}

static bool is_writable(const object *it)
{
    return it->is_writable;
}

/* An operator and its right side, such as "+= 3", that cannot overflow. */
static const char *update(type target, expression value)
{
    if (is_floating(target))
        return text("%s %s", one_word_of("+=|-=|*="), value.text);
    if (is_floating(value.type) || one_in(3))
        return text("%s %d", one_word_of(">>=|/=|%="), between(1, 31));
    if (target < I32 && one_in(2)) {
        value = reduced(value, 14);
        return text("%s %s", one_word_of("+=|-=|*="), value.text);
    }
    const bool wraps = is_unsigned(common_type(target, value.type));
    return text("%s %s", one_word_of(wraps ? "+=|-=|*=|^=" : "^=|&="), value.text);
}

/* The step happens once, also as the argument of what a backend may make a macro. */
static void write_step(place here, expression target)
{
    const char *sign = one_word_of("++|--");
    const char *step =
        one_in(2) ? text("%s%s", sign, target.text) : text("%s%s", target.text, sign);
    if (here.probed && one_in(2))
        write_probe(here, primary(text("fabs(%s)", step), F64), 0);
    else
        line("%s;", step);
}

static void write_assignment(place here)
{
    const object *variable = random_object(is_writable);
    bool in_union = false;
    const expression target = variable ? random_element(variable, 1, &in_union) : primary("", I32);
    /* A store to one member of a union would leave the bytes of the others unspecified. */
    if (!variable || in_union) {
        write_variable();
        return;
    }
    const expression value = random_expression(between(1, 3));
    if (target.type != I32 && target.type != I64 && one_in(6))
        write_step(here, target);
    else if (one_in(2))
        line("%s %s;", target.text, update(target.type, value));
    else
        line("%s = %s;", target.text, convertible(value, target.type).text);
}

/* Calls a function that gives a second result through a pointer. */
static void write_split(void)
{
    object *first = declare(), *second = declare();
    const expression value = within(random_real(2), "1e30");
    const bool is_frexp = one_in(2);
    const char *real = value.type == F32 ? "float" : "double";
    first->type = value.type;
    second->type = is_frexp ? I32 : value.type;
    line("%s %s;", is_frexp ? "int" : real, second->name);
    line("%s %s = %s(%s, &%s);", real, first->name,
         is_frexp            ? "frexp"
         : value.type == F32 ? "modff"
                             : "modf",
         value.text, second->name);
    first->is_readable = second->is_readable = true;
}

static void write_block(place here)
{
    const int outer = block_begin();
    --here.depth;
    write_statements(here, between(1, 3));
    block_end(outer);
}

static const char *condition(void)
{
    return one_in(3) ? random_expression(2).text
                     : text("%s & 1", operand(random_integer(2), SHIFT));
}

static void write_if(place here)
{
    line("if (%s) {", condition());
    write_block(here);
    if (one_in(2)) {
        line("} else {");
        write_block(here);
    }
    line("}");
}

static void write_loop(place here)
{
    const int outer = block_begin(), form = below(4), rounds = between(1, 4);
    object *counter = declare();
    const char *name = counter->name;
    counter->type = (type)between(I8, U64);
    const char *spelling = random_spelling(counter->type);
    counter->is_readable = here.in_loop = here.may_break = true;
    if (form > 1) {
        line("for (%s %s = 0; %s < %d; ++%s) {", spelling, name, name, rounds, name);
    } else {
        line("{");
        line("%s %s = %d;", spelling, name, rounds);
        line("%s {", form ? text("while (%s--)", name) : "do");
    }
    write_block(here);
    if (form <= 1)
        line("}%s", form ? "" : text(" while (--%s);", name));
    line("}");
    block_end(outer);
}

static void write_switch(place here)
{
    line("switch (%s & 3) {", operand(random_integer(2), SHIFT));
    here.may_break = true;
    const int first = below(4), count = between(1, 3), fallback = below(4);
    for (int i = 0; i < count; ++i) {
        line("%s: {", i == fallback ? "default" : text("case %d", (first + i) % 4));
        write_block(here);
        line("}%s", one_in(3) ? "" : " break;");
    }
    line("}");
}

/* The jump may pass declarations, which C++ forbids. */
static void write_goto(place here)
{
    const char *label = fresh_name();
    line("{");
    line("if (%s) goto %s;", condition(), label);
    write_block(here);
    line("%s:;", label);
    line("}");
}

static void write_compound(place here)
{
    static void (*const kinds[])(place) = {write_if,   write_if,     write_if,  write_loop,
                                           write_loop, write_switch, write_goto};
    ONE_OF(kinds)(here);
}

static void write_statement(place here)
{
    if (here.depth > 0 && one_in(4)) {
        write_compound(here);
    } else if (here.in_loop && one_in(20)) {
        const char *jump = here.may_break && one_in(2) ? "break" : "continue";
        line("if (%s %% 4 == 1) %s;", operand(random_integer(1), PRODUCT), jump);
    } else if (here.probed && one_in(3)) {
        write_random_probe(here);
    } else if (one_in(2)) {
        write_assignment(here);
    } else if (one_in(6)) {
        write_pointer();
    } else if (one_in(10)) {
        write_split();
    } else if (one_in(12)) {
        write_table();
    } else {
        write_variable();
    }
}

void write_statements(place here, int count)
{
    for (int i = 0; i < count; ++i)
        write_statement(here);
    object *declared;
    const int total = here.probed ? block_objects(&declared) : 0;
    for (int i = 0; i < total; ++i)
        if (declared[i].is_readable)
            write_probe(here, random_element(&declared[i], 1, NULL), 0);
}
