#!/bin/bash
# Every function of vectors.tn.c does packed arithmetic on x86-64-v3.
# usage: vectors.sh COMPILER OPTIONS...
set -euo pipefail

# gcc 11 and 13 make branches of the NaN tests in a chain of tn_min and tn_max, and leave that loop
# scalar. It is required of the compilers that are known to manage it.
excused=clamped:
if [[ $("$@" -E -P -x c - <<<'__clang__ __GNUC__') =~ ^(1\ |__clang__\ 12$) ]]; then
    excused=
fi

"$@" -DTN_DEVICE -O3 -march=x86-64-v3 -fopenmp-simd -fno-math-errno -S -o - \
    "$(dirname "$0")/vectors.tn.c" | awk -v excused="$excused" '
    /^(axpy|fused|scaled|simd|clamped)[a-z0-9_]*:/ { name = $1; packed[name] = 0; ++functions }
    /v(mul|div|fn?m[a-z]+[0-9]+)p[sd].*%ymm/ { packed[name] = 1 }
    END {
        for (name in packed)
            if (!packed[name]) { print name, "is not vectorised"; failures += name != excused }
        exit failures || functions != 17
    }'
