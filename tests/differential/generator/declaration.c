#include "declaration.h"

#include "expression.h"
#include "writer.h"

#include <string.h>

void choose_scalar(object *it)
{
    it->type = random_type();
    it->spelling = random_spelling(it->type);
}

void choose_shape(object *it)
{
    choose_scalar(it);
    it->record = one_in(5) ? random_record() : NULL;
    if (it->record)
        it->spelling = it->record->spelling;
    it->length = one_in(5) ? between(1, 4) : 0;
}

const char *declarator(const object *it)
{
    return text("%s %s%s%s", it->spelling, it->name, it->length ? text("[%d]", it->length) : "",
                it->row_length ? text("[%d]", it->row_length) : "");
}

/* The parts of an array or record. `designator` receives "[2]" or ".name". */
static object part_of(const object *whole, int index, const char **designator)
{
    if (!whole->length) {
        *designator = text(".%s", whole->record->members[index].name);
        return whole->record->members[index];
    }
    *designator = text("[%d]", index);
    object element = *whole;
    element.length = whole->row_length;
    element.row_length = 0;
    return element;
}

static const char *list(const object *whole, bool is_constant)
{
    const int parts = whole->length ? whole->length : whole->record->member_count;
    const bool is_union = !whole->length && whole->record->is_union;
    const int count = is_union ? 1 : one_in(4) ? between(1, parts) : parts;
    const bool is_designated = one_in(3);
    const int first = is_designated ? below(parts) : 0;
    const char *items = NULL;
    for (int i = 0; i < count; ++i) {
        const char *designator;
        const object part = part_of(whole, (first + i) % parts, &designator);
        const char *item = initialiser(&part, is_constant);
        item = is_designated ? text("%s = %s", designator, item) : item;
        items = items ? text("%s, %s", items, item) : item;
    }
    return text("{%s%s}", items, one_in(8) ? "," : "");
}

/* C lets no constant expression overflow, so the limits of double do not serve for a float. */
static const char *constant_for(type it)
{
    const char *value = (is_floating(it) ? random_constant() : integer_constant()).text;
    return it == F32 && strncmp(value, "DBL_M", 5) == 0 ? "FLT_MAX" : value;
}

const char *initialiser(const object *it, bool is_constant)
{
    if (it->record && !it->length && it->record->maker && !is_constant && one_in(3))
        return text("%s(%s)", it->record->maker, random_integer(1).text);
    if (it->length || it->record)
        return one_in(12) ? "{0}" : list(it, is_constant);
    if (is_constant)
        return constant_for(it->type);
    return convertible(random_expression(between(0, 2)), it->type).text;
}

void write_variable(void)
{
    object *it = declare();
    choose_shape(it);
    const char *value = initialiser(it, false);
    const bool is_const = one_in(4), is_scalar = !it->length && !it->record;
    const char *storage = is_scalar && one_in(10) ? one_word_of("register |volatile |auto ") : "";
    line("%s%s%s = %s;", storage, is_const ? "const " : "", declarator(it), value);
    it->space = is_const ? "const " : "";
    it->is_readable = it->may_be_hidden = true;
    it->is_writable = !is_const;
}

object *write_table(void)
{
    object *it = declare();
    choose_shape(it);
    it->length = between(2, 6);
    it->row_length = one_in(4) ? between(1, 3) : 0;
    line("static const %s = %s;", declarator(it), initialiser(it, true));
    it->space = "TN_CONSTANT const ";
    it->is_readable = true;
    return it;
}

static bool can_be_pointed_into(const object *it)
{
    return it->length && !it->row_length && it->space;
}

void write_pointer(void)
{
    object *it = declare();
    const object *array = random_object(can_be_pointed_into);
    if (!array)
        return;
    const char *name = it->name;
    const int skipped = below(array->length);
    const char *address =
        one_in(2) ? text("%s + %d", array->name, skipped) : text("&%s[%d]", array->name, skipped);
    if (one_in(5))
        address = text("(%svoid *)(%s)", array->space, address);
    line("%s%s *%s = %s;", array->space, array->spelling, name, address);
    *it = *array;
    it->name = name;
    it->length -= skipped;
}
