#!/bin/bash
# What the compiler makes of a kernel: vector loops, contraction, and the caller's settings.
# shellcheck source=tests/cmake/common.sh
source "$CHECKOUT/tests/cmake/common.sh"
needs_x86

cat >axpy.tn.c <<'END'
#include <tenon/kernel.h>
TN_KERNEL(axpy, (int64_t n, double a, TN_GLOBAL const double *x, TN_GLOBAL double *y))
{
    TN_FOR(i, n) y[i] += a * x[i];
}
END
cat >products.tn.c <<'END'
#include <tenon/kernel.h>
TN_KERNEL(products, (int64_t n, TN_GLOBAL const tn_c128 *x, TN_GLOBAL tn_c128 *y))
{
    TN_FOR(i, n) y[i] = tn_mul(x[i], y[i]);
}
END
kernel_source k.tn.c 'A + B + C + sizeof(WORDS)' '#include <listed.h>'
mkdir one two
echo '#define C 300' >two/listed.h

report=-fopt-info-vec-optimized
if "$CC" --version | grep -q clang; then
    report=-Rpass=loop-vectorize
fi
succeeds configure_and_build \
    'set(CMAKE_C_FLAGS -march=x86-64-v2)' \
    "tenon_add_plugin(fused BACKEND cpu ARCHS x86-64-v3 SOURCES axpy.tn.c OPTIONS $report)" \
    'tenon_add_plugin(unfused BACKEND cpu ARCHS x86-64-v3 x86-64-v4 CONTRACT OFF' \
    '    SOURCES axpy.tn.c products.tn.c)' \
    'tenon_add_plugin(demo BACKEND cpu ARCHS x86-64 SOURCES k.tn.c' \
    '    DEFINES "$<1:A=10;B=20>" "$<0:C=1>" "WORDS=\"two words\""' \
    "    INCLUDE_DIRECTORIES \"\$<1:$PWD/one;$PWD/two>\" \"\$<0:none>\")"
grep -Eq 'axpy.tn.c:4:.*(loop vectorized|vectorized loop)' <<<"$output" || fail "axpy is not vectorised"

count_instructions() {
    objdump -d build/CMakeFiles/"$1".tenon/*/*.image | grep -Ec "$2" || true
}
(($(count_instructions fused vfmadd) > 0)) || fail "contraction is not the default"
equal "$(count_instructions unfused 'vfn?m(add|sub)')" 0
(($(count_instructions unfused 'vmulpd.*[yz]mm') > 0)) || fail "no contraction means no vectors"

succeeds "$1" build
says answer=340.
