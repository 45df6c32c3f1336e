#!/bin/bash
# What the generic functions accept and refuse, and what they cost to expand.
# usage: compile.sh INCLUDE_FOLDER COMPILER OPTIONS...
set -euo pipefail
include=$1
shift
compiler=("$@" -DTN_DEVICE "-I$include" "-I$(dirname "$0")/probe")
failures=0

# Prints a function that holds the statements, with a variable of each type.
program() {
    cat <<END
#include <tenon/kernel.h>
#define HAS_TYPE(value, type) \\
    { __typeof__(value) *found = 0; char same[__alignof__(*found) == __alignof__(type) && \\
      sizeof *found == sizeof(type) ? 1 : -1]; type **exactly = &found; (void)same, (void)exactly; }
void f(int8_t b, int32_t i, uint32_t u, int64_t l, float s, tn_c64 c, float *p, int16_t *h
#if TN_HAS_FP64
       , double d, tn_c128 z
#endif
) { $1; }
END
}

compiles() {
    program "$1" | "${compiler[@]}" "-DTN_HAS_FP64=${2:-1}" -Werror=incompatible-pointer-types \
        -fsyntax-only - 2>&1
}

complain() {
    echo "$*"
    failures=$((failures + 1))
}

compiles '
    HAS_TYPE(tn_add(b, b), int32_t) HAS_TYPE(tn_neg(b), int32_t) HAS_TYPE(tn_max(i, l), int64_t)
    HAS_TYPE(tn_min(u, i), uint32_t) HAS_TYPE(tn_mul(l, s), float) HAS_TYPE(tn_sub(s, d), double)
    HAS_TYPE(tn_div(d, i), double) HAS_TYPE(tn_pow(s, 2), float) HAS_TYPE(tn_pow(2, d), double)
    HAS_TYPE(tn_mul(2, c), tn_c64) HAS_TYPE(tn_div(c, l), tn_c64) HAS_TYPE(tn_add(s, z), tn_c128)
    HAS_TYPE(tn_abs(c), float) HAS_TYPE(tn_abs2(z), double) HAS_TYPE(tn_sqrt(s), float)
    HAS_TYPE(tn_fma(s, c, c), tn_c64) HAS_TYPE(tn_fma(2, c, c), tn_c64) HAS_TYPE(tn_imag(d), double)
    HAS_TYPE(tn_from_real(tn_c128, i), tn_c128) HAS_TYPE(tn_atomic_add(p, 1), float)
' || complain "a result has the wrong type"
compiles 'c = tn_pow(tn_log(c), tn_div(s, tn_sin(c))); tn_atomic_add(p, tn_abs(c))' 0 ||
    complain "the float forms need double"

for statement in 'tn_mul(d, c)' 'tn_add(c, d)' 'tn_pow(c, 0.5)' 'tn_sub(c, z)' 'tn_div(z, c)' \
    'tn_fma(d, c, c)' 'tn_fma(s, s, d)' 'tn_fma(c, c, z)' 'tn_fma(s, s, c)' 'tn_max(c, c)' \
    'tn_sqrt(i)' 'tn_pow(i, l)' 'tn_from_real(float, c)' 'tn_add(p, i)' 'tn_atomic_min(p, 1)' \
    'tn_atomic_add(h, 1)'; do
    if compiles "(void)$statement" >/dev/null; then
        complain "$statement compiles"
    fi
done

expanded_bytes() {
    local nest=c
    for ((depth = 0; depth < $1; ++depth)); do
        nest="tn_mul(tn_conj($nest), tn_fma(s, c, c))"
    done
    program "c = $nest" | "${compiler[@]}" -DTN_HAS_FP64=1 -E -P - | wc -c
}
none=$(expanded_bytes 0)
if (($(expanded_bytes 8) - none > 3 * ($(expanded_bytes 4) - none))); then
    complain "nested calls grow faster than their depth"
fi

((failures == 0))
