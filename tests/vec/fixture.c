#include "fixture.h"

#include <stdlib.h>
#include <string.h>

enum {
    GUARD_PARTS = 64,
    GUARD_VALUE = 12345
};

tenon_device *device;
tenon_stream *stream;

/* An odd offset leaves a complex vector aligned only as its parts are. */
const shape shapes[SHAPE_COUNT] = {{0, 0},    {1, 0},    {1, 3},    {37, 2},
                                   {1024, 0}, {2051, 1}, {40009, 6}};

bool is_complex(tenon_type type)
{
    return type == TENON_C64 || type == TENON_C128;
}

bool is_double(tenon_type type)
{
    return type == TENON_F64 || type == TENON_C128;
}

tenon_type real_type(tenon_type type)
{
    return is_double(type) ? TENON_F64 : TENON_F32;
}

long double roundoff(tenon_type type)
{
    return is_double(type) ? 0x1p-53L : 0x1p-24L;
}

static long double read_part(tenon_type type, const void *parts, int64_t index)
{
    float narrow = 0;
    double wide = 0;
    const size_t bytes = tenon_type_size(real_type(type));
    memcpy(is_double(type) ? (void *)&wide : &narrow, (const char *)parts + index * bytes, bytes);
    return is_double(type) ? wide : narrow;
}

number read_number(tenon_type type, const void *elements, int64_t index)
{
    if (!is_complex(type))
        return read_part(type, elements, index);
    return make_number(read_part(type, elements, 2 * index),
                       read_part(type, elements, 2 * index + 1));
}

static sample allocate(const char *label, tenon_type type, shape where)
{
    sample it = {.values = calloc((size_t)where.count + 1, sizeof(number))};
    const int64_t parts = where.count << is_complex(type);
    assert_non_null(it.values);
    assert_ok(tenon_alloc_filled(stream, label, real_type(type), parts + 2 * GUARD_PARTS,
                                 TENON_ARG(GUARD_VALUE), &it.whole));
    assert_ok(tenon_buffer_slice(it.whole, GUARD_PARTS / 2 + where.offset, parts, &it.buffer));
    assert_ok(tenon_buffer_view(it.buffer, type, &it.buffer));
    return it;
}

sample sample_make(const char *label, tenon_type type, shape where, uint64_t seed)
{
    sample it = allocate(label, type, where);
    for (int64_t i = 0; i < where.count; ++i) {
        const double re = support_uniform(&seed);
        it.values[i] = make_number(re, support_uniform(&seed));
    }
    sample_store(&it);
    return it;
}

sample sample_of(const char *label, tenon_type type, int64_t count, const number *values)
{
    sample it = allocate(label, type, (shape){count, 0});
    memcpy(it.values, values, (size_t)count * sizeof *values);
    sample_store(&it);
    return it;
}

void sample_store(sample *it)
{
    const tenon_type type = it->buffer.type;
    const size_t bytes = (size_t)it->buffer.count * tenon_type_size(type);
    void *host = malloc(bytes + 1);
    assert_non_null(host);
    for (int64_t part = 0; part < it->buffer.count << is_complex(type); ++part) {
        const number value = it->values[part >> is_complex(type)];
        const long double wanted = (part & is_complex(type)) ? cimagl(value) : creall(value);
        if (is_double(type))
            ((double *)host)[part] = (double)wanted;
        else
            ((float *)host)[part] = (float)wanted;
    }
    assert_ok(tenon_upload(stream, it->buffer, host, bytes));
    for (int64_t i = 0; i < it->buffer.count; ++i)
        it->values[i] = read_number(type, host, i);
    free(host);
}

static void *download(tenon_buffer buffer)
{
    const size_t bytes = (size_t)buffer.count * tenon_type_size(buffer.type);
    void *host = malloc(bytes + 1);
    assert_non_null(host);
    assert_ok(tenon_download(stream, host, buffer, bytes));
    return host;
}

void sample_fetch(sample *it)
{
    void *host = download(it->buffer);
    for (int64_t i = 0; i < it->buffer.count; ++i)
        it->values[i] = read_number(it->buffer.type, host, i);
    free(host);
}

void sample_free(sample *it)
{
    const tenon_type type = it->whole.type;
    const int64_t before = (int64_t)(it->buffer.offset_bytes / tenon_type_size(type));
    const int64_t inside = it->whole.count - 2 * GUARD_PARTS;
    void *host = download(it->whole);
    for (int64_t guard = 0; guard < 2 * GUARD_PARTS; ++guard)
        assert_true(read_part(type, host, guard < before ? guard : guard + inside) == GUARD_VALUE);
    free(host);
    free(it->values);
    assert_ok(tenon_free(stream, it->whole));
}

tenon_arg place_arg(place *it, tenon_type type)
{
    *it = (place){type, {GUARD_VALUE, GUARD_VALUE}};
    return tenon_arg_result(type, it->room);
}

number place_value(const place *it)
{
    return read_number(it->type, it->room, 0);
}

tenon_arg host_scalar(tenon_type type, number value)
{
    return tenon_arg_floating(type, (double)creall(value), (double)cimagl(value));
}

void assert_near(const char *what, tenon_type type, number found, number expected,
                 long double bound)
{
    const long double re = creall(found) - creall(expected);
    const long double im = cimagl(found) - cimagl(expected);
    if (!(re * re + im * im <= bound * bound))
        fail_msg("%s of %s gave %.20Lg%+.20Lgi, not %.20Lg%+.20Lgi within %.3Lg", what,
                 tenon_type_name(type), creall(found), cimagl(found), creall(expected),
                 cimagl(expected), bound);
}

static bool is_same_part(long double a, long double b)
{
    return a == b || (isnan(a) && isnan(b));
}

void assert_exactly(const char *what, tenon_type type, number found, number expected)
{
    if (!is_same_part(creall(found), creall(expected)) ||
        !is_same_part(cimagl(found), cimagl(expected)))
        fail_msg("%s of %s gave (%La, %La), not (%La, %La)", what, tenon_type_name(type),
                 creall(found), cimagl(found), creall(expected), cimagl(expected));
}
