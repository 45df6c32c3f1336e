/* What stands before the kernel. */
#include "declaration.h"
#include "expression.h"
#include "statement.h"
#include "writer.h"

static void write_includes(void)
{
    static const char *const headers[] = {"float",  "limits", "math",   "stdbool",
                                          "stddef", "stdint", "stdlib", "tenon/kernel"};
    const int count = (int)COUNT_OF(headers), first = below(count);
    for (int i = 0; i < count; ++i)
        line("#include <%s.h>", headers[(first + i) % count]);
    line("#define WITHIN(x, limit) (fabs(x) < (limit) ? (x) : 0)");
}

static const char *declare_constant(type it)
{
    object *constant = declare();
    constant->type = it;
    constant->is_readable = true;
    return constant->name;
}

static void write_typedef(void)
{
    const type it = random_type();
    const char *name = fresh_name();
    line("typedef %s %s;", random_spelling(it), name);
    add_spelling(it, name);
}

/* gcc and clang make an enum compatible with unsigned int unless it has a negative value. */
static void write_enum(void)
{
    const char *tag = fresh_name(), *first = declare_constant(I32), *second = declare_constant(I32);
    const int value = between(-40, 40);
    line("enum %s { %s = %d, %s };", tag, first, value, second);
    add_spelling(value < 0 ? I32 : U32, text("enum %s", tag));
}

static void write_conditional_constant(void)
{
    const char *name = text("CHOSEN_%d", next_line_number());
    line("#if %s", preprocessor_condition());
    line("#define %s %d", name, below(100));
    line("#else");
    line("#define %s (-%d)", name, below(100));
    line("#endif");
    *declare() = (object){.name = name, .type = I32, .is_readable = true};
}

static void write_scalar_constant(void)
{
    object *it = declare();
    choose_scalar(it);
    line("static const %s = %s;", declarator(it), initialiser(it, true));
    it->is_readable = true;
}

static void choose_members(record *it)
{
    /* A member may also be named like a function of the C library. */
    static const char *const library_names[MAX_MEMBERS] = {"exp", "abs", "round", "log", "floor"};
    it->member_count = between(2, MAX_MEMBERS);
    for (int i = 0; i < it->member_count; ++i) {
        object *member = &it->members[i];
        member->name = one_in(6) ? library_names[i] : fresh_name();
        if (it->is_union) {
            member->type = (type)between(I8, U64);
            member->spelling = random_spelling(member->type);
            member->length = value_bits(member->type) > 32 ? 0 : 64 / value_bits(member->type) & ~1;
        } else {
            choose_shape(member);
            member->length = member->record ? 0 : member->length;
        }
    }
}

static object *declare_parameter(void)
{
    object *it = declare();
    choose_scalar(it);
    it->is_readable = it->is_writable = true;
    return it;
}

static const char *write_maker(const record *made)
{
    const char *name = fresh_name();
    const int outer = block_begin();
    const char *seed = declare_constant(I32);
    const object result = {.name = fresh_name(), .spelling = made->spelling, .record = made};
    line("TN_FN %s %s(int %s) {", made->spelling, name, seed);
    line("const %s = %s;", declarator(&result), initialiser(&result, false));
    line("return %s;", result.name);
    line("}");
    block_end(outer);
    return name;
}

static void write_record(void)
{
    record it = {.is_union = one_in(4)};
    choose_members(&it);
    const char *keyword = it.is_union ? "union" : "struct", *name = fresh_name();
    const bool is_typedef = one_in(2);
    it.spelling = is_typedef ? name : text("%s %s", keyword, name);
    line("%s {", is_typedef ? text("typedef %s", keyword) : it.spelling);
    for (int i = 0; i < it.member_count; ++i)
        line("%s;", declarator(&it.members[i]));
    line("} %s;", is_typedef ? name : "");
    it.maker = write_maker(&it);
    add_record(it);
}

static void write_macro(void)
{
    function it = {.name = text("MACRO_%d", next_line_number()), .is_macro = true};
    const int outer = block_begin();
    for (; it.parameter_count < 2; ++it.parameter_count) {
        object *parameter = declare_parameter();
        parameter->name = it.parameter_count ? "(b_)" : "(a_)";
        it.parameters[it.parameter_count] = *parameter;
    }
    const expression body = random_expression(2);
    it.result = body.type;
    line("#define %s(a_, b_) (%s)", it.name, body.text);
    block_end(outer);
    add_function(it);
}

static bool is_flat_table(const object *it)
{
    return it->length && !it->row_length;
}

/* Declares a helper's parameters, and gives their list. */
static const char *choose_parameters(function *it)
{
    const char *list = NULL;
    const object *table = one_in(2) ? random_object(is_flat_table) : NULL;
    if (table) {
        object *pointer = declare();
        const char *name = pointer->name;
        *pointer = *table;
        pointer->name = name;
        it->table = table->name;
        list = text("%s%s *%s", table->space, table->spelling, name);
    }
    it->parameter_count = between(one_in(8) ? 0 : 1, MAX_PARAMETERS);
    for (int i = 0; i < it->parameter_count; ++i) {
        object *parameter = declare_parameter();
        parameter->record = one_in(6) ? random_record() : NULL;
        if (parameter->record)
            parameter->spelling = parameter->record->spelling;
        it->parameters[i] = *parameter;
        list = list ? text("%s, %s", list, declarator(parameter)) : declarator(parameter);
    }
    return list ? list : "void";
}

static void write_helper(void)
{
    function it = {.name = fresh_name()};
    it.result = random_type();
    const char *spelling = random_spelling(it.result);
    const int outer = block_begin();
    line("TN_FN %s %s(%s) {", spelling, it.name, choose_parameters(&it));
    write_statements((place){.depth = 1}, between(0, 4));
    line("return %s;", convertible(random_expression(3), it.result).text);
    line("}");
    block_end(outer);
    add_function(it);
}

static void write_file_table(void)
{
    write_table();
}

void write_file_scope(void)
{
    static const struct {
        void (*write)(void);
        int most;
    } parts[] = {
        {write_typedef, 2},         {write_enum, 2},   {write_conditional_constant, 2},
        {write_scalar_constant, 1}, {write_record, 2}, {write_file_table, 2},
        {write_macro, 2},           {write_helper, 3},
    };
    write_includes();
    for (size_t i = 0; i < COUNT_OF(parts); ++i)
        for (int count = between(0, parts[i].most); count > 0; --count) {
            line("%s", "");
            parts[i].write();
        }
    line("%s", "");
}
