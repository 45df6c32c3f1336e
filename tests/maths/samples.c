#include "samples.h"

#include <float.h>
#include <tgmath.h>

const format float_format = {"float", TENON_F32, 24, -149, FLT_MAX, 0x1.f37c8ap+95L};
const format double_format = {"double", TENON_F64, 53, -1074, DBL_MAX, 0x1.6ac5b262ca1ffp+849L};

long double format_round(const format *it, long double value)
{
    return it->type == TENON_F32 ? (float)value : (double)value;
}

double format_error(const format *it, long double found, long double exact)
{
    if (isnan(exact) || isnan(found))
        return isnan(exact) && isnan(found) ? 0 : INFINITY;
    if (!signbit(found) != !signbit(exact))
        return INFINITY;
    if (isinf(found) || isinf(format_round(it, exact)))
        return found == format_round(it, exact) ? 0 : INFINITY;
    const int place = exact == 0 ? it->least_exponent : ilogb(exact) - it->digits + 1;
    return (double)ldexp(fabs(found - exact),
                         -(place < it->least_exponent ? it->least_exponent : place));
}

static long double of_any_size(const format *it, uint64_t *seed)
{
    const int sizes = ilogb(it->largest) + 2 - it->least_exponent;
    return ldexp((long double)support_uniform(seed),
                 it->least_exponent + (int)(support_random(seed) % (unsigned)sizes));
}

static sample draw(const format *it, size_t kind, uint64_t *seed)
{
    const long double u = support_uniform(seed), v = support_uniform(seed);
    const long double underflow = -it->least_exponent * log(2.0L);
    const int scale = (int)(support_random(seed) % 64);
    switch (kind % 8) {
    case 0:
        return (sample){of_any_size(it, seed), of_any_size(it, seed)};
    case 1: /* up to where exponentials overflow and underflow, in either base */
        return (sample){u * underflow * (scale % 2 ? 1.01L : 1.45L), v};
    case 2:
        return (sample){ldexp(u, 2 * scale - 64), 3 * v};
    case 3: { /* near 1, with a power that spans the range */
        const long double a = format_round(it, 1 + ldexp(u, -scale / 3));
        return (sample){a, v * underflow / log(a)};
    }
    case 4: /* near a multiple of pi / 2 */
        return (sample){rint(ldexp(u, scale)) * acos(0.0L), v};
    case 5:
        return (sample){scale % 4 ? 30 * u : rint(60 * u) / 2, rint(20 * v)};
    case 6:
        return (sample){u, v};
    default:
        return (sample){4 * u, 4 * v};
    }
}

void samples_draw(const format *it, sample *samples, size_t count)
{
    const long double least = ldexp(1.0L, it->least_exponent), odd = ldexp(1.0L, it->digits) - 1;
    const long double below_half = ldexp(odd, -it->digits - 1);
    const long double sizes[] = {
        0,     1,         0.5, 2,          3,           INFINITY,          NAN,
        least, 3 * least, odd, below_half, it->largest, it->largest / 1.5, it->hardest_angle};
    const size_t specials = 2 * COUNT_OF(sizes);
    uint64_t seed = 17;
    for (size_t i = 0; i < count; ++i) {
        const size_t a = i / specials, b = i % specials;
        const sample given = a < specials ? (sample){a % 2 ? -sizes[a / 2] : sizes[a / 2],
                                                     b % 2 ? -sizes[b / 2] : sizes[b / 2]}
                                          : draw(it, i, &seed);
        samples[i] = (sample){format_round(it, given.a), format_round(it, given.b)};
    }
}
