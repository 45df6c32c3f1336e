/* TENON_ARG and TENON_LAUNCH for C++17. Include tenon.h, not this file.
 *
 * A complex class is recognised by its shape and copied member by member, so no library's header is
 * needed and no class crosses into Tenon by value. */
#ifndef TENON_ARG_CXX_H
#define TENON_ARG_CXX_H

extern "C++" {

#include <type_traits>
#include <utility>

#define TENON_ARG(...) ::tenon_detail::arg(__VA_ARGS__)
#define TENON_LAUNCH(...) ::tenon_detail::launch(__VA_ARGS__)

namespace tenon_detail
{

/* Overloads with a higher rank are tried first. */
template <int N> struct rank : rank<N - 1> {
};
template <> struct rank<0> {
};

#define TENON_SHAPE_(n, re, im)                                                                \
    template <class T> auto parts(const T &z, rank<n>)->decltype(std::make_pair(+(re), +(im))) \
    {                                                                                          \
        return {re, im};                                                                       \
    }
TENON_SHAPE_(4, z.real(), z.imag())
TENON_SHAPE_(3, z.re, z.im)
TENON_SHAPE_(2, z.real, z.imag)
TENON_SHAPE_(1, z.x, z.y)
#undef TENON_SHAPE_

__extension__ typedef float _Complex c_complex_float;
__extension__ typedef double _Complex c_complex_double;

inline std::pair<float, float> parts(const c_complex_float &z, rank<4>)
{
    return {reinterpret_cast<const float *>(&z)[0], reinterpret_cast<const float *>(&z)[1]};
}

inline std::pair<double, double> parts(const c_complex_double &z, rank<4>)
{
    return {reinterpret_cast<const double *>(&z)[0], reinterpret_cast<const double *>(&z)[1]};
}

/* Whether T is exactly two of Real. A three-member vector also has an x and a y. */
template <class T, class Real, class = void> constexpr bool is_pair_of = false;
template <class T, class Real>
constexpr bool
    is_pair_of<T, Real, std::void_t<decltype(tenon_detail::parts(std::declval<T>(), rank<4>()))>> =
        std::is_same_v<decltype(tenon_detail::parts(std::declval<T>(), rank<4>())),
                       std::pair<Real, Real>> &&
        sizeof(T) == 2 * sizeof(Real);

/* The tenon_type of a scalar, or 0. */
template <class T> constexpr tenon_type type_of()
{
    if constexpr (std::is_enum_v<T>)
        return type_of<std::underlying_type_t<T>>();
    else if constexpr (std::is_integral_v<T>)
        return sizeof(T) > 8 ? 0
                             : (std::is_signed_v<T> ? TENON_I8 : TENON_U8) + (sizeof(T) > 1) +
                                   (sizeof(T) > 2) + (sizeof(T) > 4);
    else if constexpr (std::is_same_v<T, float>)
        return TENON_F32;
    else if constexpr (std::is_same_v<T, double>)
        return TENON_F64;
    else if constexpr (std::is_floating_point_v<T> || std::is_void_v<T>)
        return 0;
    else
        return is_pair_of<T, float> ? TENON_C64 : is_pair_of<T, double> ? TENON_C128 : 0;
}

inline tenon_arg arg(const tenon_arg &value)
{
    return value;
}

inline tenon_arg arg(const tenon_buffer &buffer)
{
    return tenon_arg_buffer(buffer);
}

template <class T> tenon_arg arg(T *place)
{
    static_assert(!std::is_const_v<T> && !std::is_same_v<T, bool> && type_of<T>() != 0,
                  "a host pointer can only be the place for a scalar result; pass a tenon_buffer");
    return tenon_arg_result(type_of<T>(), place);
}

template <class T, std::enable_if_t<!std::is_pointer_v<std::decay_t<T>>, int> = 0>
tenon_arg arg(const T &value)
{
    constexpr tenon_type type = type_of<T>();
    static_assert(type != 0, "Tenon does not know this type; for a struct use TENON_STRUCT_ARG");
    if constexpr (type >= TENON_C64) {
        const auto z = tenon_detail::parts(value, rank<4>());
        return tenon_arg_floating(type, static_cast<double>(z.first),
                                  static_cast<double>(z.second));
    } else if constexpr (type >= TENON_F32) {
        return tenon_arg_floating(type, static_cast<double>(value), 0);
    } else if constexpr (type >= TENON_U8) {
        return tenon_arg_unsigned(type, static_cast<uint64_t>(value));
    } else {
        return tenon_arg_signed(type, static_cast<int64_t>(value));
    }
}

template <class... Values>
tenon_status launch(tenon_stream *stream, tenon_kernel *kernel, tenon_range range,
                    Values &&...values)
{
    const tenon_arg args[sizeof...(Values) + 1] = {tenon_detail::arg(values)...};
    return tenon_launch(stream, kernel, range, args, sizeof...(Values));
}

} // namespace tenon_detail
}

#endif
