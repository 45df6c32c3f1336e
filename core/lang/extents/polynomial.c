#include "lang/extents/polynomial.h"

#include <inttypes.h>
#include <string.h>

polynomial polynomial_of_constant(int64_t value)
{
    return (polynomial){value != 0, {{.coefficient = value}}};
}

polynomial polynomial_of_factor(const word *factor)
{
    return (polynomial){1, {{1, 1, {factor}}}};
}

bool polynomial_is_constant(const polynomial *it, int64_t *value)
{
    *value = it->count > 0 ? it->terms[0].coefficient : 0;
    return it->count == 0 || it->terms[0].degree == 0;
}

static bool are_alike(const term *a, const term *b)
{
    return a->degree == b->degree &&
           memcmp(a->factors, b->factors, a->degree * sizeof(void *)) == 0;
}

static bool add_term(polynomial *to, term added)
{
    term *at = to->terms, *end = to->terms + to->count;
    while (at < end && at->degree >= added.degree && !are_alike(at, &added))
        ++at;
    if (at == end || !are_alike(at, &added)) {
        if (to->count == POLYNOMIAL_MAX_TERMS)
            return false;
        memmove(at + 1, at, (size_t)(end - at) * sizeof *at);
        *at = added;
        ++to->count;
    } else if (__builtin_add_overflow(at->coefficient, added.coefficient, &at->coefficient)) {
        return false;
    } else if (at->coefficient == 0) {
        memmove(at, at + 1, (size_t)(end - at - 1) * sizeof *at);
        --to->count;
        return true;
    }
    return at->coefficient != INT64_MIN;
}

bool polynomial_add(polynomial *to, const polynomial *other, int sign)
{
    polynomial sum = *to;
    for (uint32_t i = 0; i < other->count; ++i) {
        term added = other->terms[i];
        added.coefficient *= sign;
        if (!add_term(&sum, added))
            return false;
    }
    *to = sum;
    return true;
}

static bool multiply_term(term *to, const term *other)
{
    if (to->degree + other->degree > POLYNOMIAL_MAX_DEGREE)
        return false;
    for (uint32_t i = 0; i < other->degree; ++i) {
        uint32_t at = to->degree++;
        for (; at > 0 && strcmp(to->factors[at - 1]->text, other->factors[i]->text) > 0; --at)
            to->factors[at] = to->factors[at - 1];
        to->factors[at] = other->factors[i];
    }
    return !__builtin_mul_overflow(to->coefficient, other->coefficient, &to->coefficient);
}

bool polynomial_multiply(polynomial *to, const polynomial *other)
{
    polynomial product = {0};
    for (uint32_t i = 0; i < to->count; ++i) {
        for (uint32_t j = 0; j < other->count; ++j) {
            term made = to->terms[i];
            if (!multiply_term(&made, &other->terms[j]) || !add_term(&product, made))
                return false;
        }
    }
    *to = product;
    return true;
}

bool polynomial_grows(const polynomial *it)
{
    for (uint32_t i = 0; i < it->count && it->terms[i].degree == it->terms[0].degree; ++i) {
        if (it->terms[i].coefficient < 0)
            return false;
    }
    return true;
}

static void add_spelling(text *to, const term *it, bool is_first)
{
    const bool is_negative = it->coefficient < 0;
    const int64_t size = is_negative ? -it->coefficient : it->coefficient;
    const bool has_number = size != 1 || it->degree == 0;
    if (is_first)
        text_add(to, "%s", is_negative ? "-" : "");
    else
        text_add(to, " %c ", is_negative ? '-' : '+');
    if (has_number)
        text_add(to, "%" PRId64, size);
    for (uint32_t i = 0; i < it->degree; ++i)
        text_add(to, "%s%s", has_number || i > 0 ? " * " : "", it->factors[i]->text);
}

static bool is_one_factor(const polynomial *it)
{
    const term *first = it->terms;
    return it->count == 1 && first->degree == 1 && first->coefficient == 1;
}

const char *polynomial_spell(workspace *space, const polynomial *it)
{
    const word *alone = it->terms[0].factors[0];
    if (is_one_factor(it) && *alone->text == '(' && !strpbrk(alone->text, "<>=&|?"))
        return workspace_format(space, "%.*s", (int)alone->length - 2, alone->text + 1);
    for (uint32_t i = 0; i < it->count; ++i)
        add_spelling(space->scratch, &it->terms[i], i == 0);
    return it->count > 0 ? workspace_keep(space, space->scratch) : "0";
}

const char *polynomial_spell_operand(workspace *space, const polynomial *it)
{
    int64_t value = 0;
    if (is_one_factor(it))
        return it->terms[0].factors[0]->text;
    const char *spelt = polynomial_spell(space, it);
    return polynomial_is_constant(it, &value) ? spelt : workspace_format(space, "(%s)", spelt);
}
