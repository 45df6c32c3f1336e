/* Uses every macro as an application would, as C and as C++. It stands in for the library, so that
 * it sees what a launch is given. */
#include <tenon/plugin.h>

#include <limits.h>
#include <stdbool.h>
#include <stdio.h>
#include <string.h>

static int failures;

#define EXPECT(condition) \
    (void)((condition) || (++failures, printf("line %d: %s\n", __LINE__, #condition)))

static tenon_arg given[3];
static size_t given_count;

tenon_status tenon_launch(tenon_stream *stream, tenon_kernel *kernel, tenon_range range,
                          const tenon_arg *args, size_t arg_count)
{
    memcpy(given, args, arg_count * sizeof *args);
    given_count = arg_count;
    return !stream && !kernel && range.count == 1 ? TENON_OK : TENON_ERROR_SIGNATURE;
}

tenon_type tenon_struct_type(tenon_struct *declaration)
{
    return strcmp(declaration->name, "cell") == 0 && declaration->size_bytes == 16 ? 99U : 0U;
}

#define EXPECT_SCALAR(c_type, literal, code, member)                                             \
    do {                                                                                         \
        const c_type value = literal;                                                            \
        c_type place;                                                                            \
        const tenon_arg arg = TENON_ARG(value), result = TENON_ARG(&place);                      \
        EXPECT(arg.kind == TENON_ARG_SCALAR && arg.type == code && arg.value.member == literal); \
        EXPECT(result.kind == TENON_ARG_RESULT && result.type == code);                          \
        EXPECT(result.value.result == &place);                                                   \
    } while (0)

enum side {
    LEFT = -1,
    RIGHT = 1
};

static void every_integer_type_keeps_its_width_and_value(void)
{
    EXPECT_SCALAR(signed char, SCHAR_MIN, TENON_I8, integer);
    EXPECT_SCALAR(short, SHRT_MIN, TENON_I16, integer);
    EXPECT_SCALAR(int, INT_MIN, TENON_I32, integer);
    EXPECT_SCALAR(long, LONG_MIN, TENON_I64, integer);
    EXPECT_SCALAR(long long, LLONG_MIN, TENON_I64, integer);
    EXPECT_SCALAR(unsigned char, UCHAR_MAX, TENON_U8, natural);
    EXPECT_SCALAR(unsigned short, USHRT_MAX, TENON_U16, natural);
    EXPECT_SCALAR(unsigned, UINT_MAX, TENON_U32, natural);
    EXPECT_SCALAR(unsigned long, ULONG_MAX, TENON_U64, natural);
    EXPECT_SCALAR(unsigned long long, ULLONG_MAX, TENON_U64, natural);
    EXPECT_SCALAR(enum side, LEFT, TENON_I32, integer);

    const bool truth = true;
    const char letter = 'a';
    EXPECT(TENON_ARG(truth).type == TENON_U8 && TENON_ARG(truth).value.natural == 1);
    EXPECT(TENON_ARG(letter).value.integer == 97 && TENON_ARG(RIGHT).value.integer == 1);
}

static bool is_floating(tenon_arg arg, tenon_type type, double re, double im)
{
    return arg.kind == TENON_ARG_SCALAR && arg.type == type && arg.value.parts[0] == re &&
           arg.value.parts[1] == im;
}

static void floating_types_keep_their_precision(void)
{
    const tn_c64 narrow = {1, 2};
    const tn_c128 wide = {0.1, 0.2};
    EXPECT(is_floating(TENON_ARG(0.5F), TENON_F32, 0.5, 0));
    EXPECT(is_floating(TENON_ARG(0.1), TENON_F64, 0.1, 0));
    EXPECT(is_floating(TENON_ARG(narrow), TENON_C64, 1, 2));
    EXPECT(is_floating(TENON_ARG(wide), TENON_C128, 0.1, 0.2));
}

#ifdef __cplusplus
/* The members lie in the wrong order, so copying the bytes would show. */
struct by_methods {
    double second, first;
    double real() const
    {
        return first;
    }
    double imag() const
    {
        return second;
    }
};

struct by_members {
    float imag, real;
};

enum class level : uint8_t {
    high = 200
};

static void classes_are_known_by_their_shape()
{
    EXPECT(is_floating(TENON_ARG(by_methods{2, 1}), TENON_C128, 1, 2));
    EXPECT(is_floating(TENON_ARG(by_members{2, 1}), TENON_C64, 1, 2));
    EXPECT(TENON_ARG(level::high).type == TENON_U8 && TENON_ARG(level::high).value.natural == 200);
}
#endif

TN_STRUCT(cell, (double mass; int32_t id;));

static void each_argument_is_evaluated_once(void)
{
    int counts[5] = {0};
    cell cells[2] = {{1, 2}, {3, 4}};
    const tenon_buffer buffer = {7, 0, 1, TENON_F64, 0};
    EXPECT(TENON_ARG(++counts[0]).value.integer == 1);
    EXPECT(TENON_LAUNCH(NULL, NULL, tenon_items(++counts[1]), ++counts[2], buffer,
                        TENON_STRUCT_ARG(cell, &cells[counts[3]++])) == TENON_OK);
    EXPECT(given_count == 3 && given[0].value.integer == 1);
    EXPECT(given[1].kind == TENON_ARG_BUFFER && given[1].value.buffer.allocation == 7);
    EXPECT(given[2].type == 99 && given[2].value.bytes == &cells[0]);
    EXPECT(TENON_STRUCT_RESULT(cell, &cells[counts[4]++]).value.result == &cells[0]);
    for (size_t i = 0; i < sizeof counts / sizeof *counts; ++i)
        EXPECT(counts[i] == 1);
    EXPECT(TENON_LAUNCH(NULL, NULL, tenon_groups(1, 64)) == TENON_OK && given_count == 0);
}

typedef struct functions {
    tenon_table header;
    int32_t early, late;
} functions;

static const functions table = {TENON_TABLE(functions, 1, 2), 3, 4};
TENON_EXPORT_TABLE(table);

static void a_table_knows_its_members(void)
{
    functions older = table;
    older.header.size_bytes = 12;
    EXPECT(tenon_exported_table == &table.header && table.header.minor == 2);
    EXPECT(TENON_HAS(functions, &table, late));
    EXPECT(TENON_HAS(functions, &older, early) && !TENON_HAS(functions, &older, late));
}

int main(void)
{
    every_integer_type_keeps_its_width_and_value();
    floating_types_keep_their_precision();
#ifdef __cplusplus
    classes_are_known_by_their_shape();
#endif
    each_argument_is_evaluated_once();
    a_table_knows_its_members();
    return failures != 0;
}
