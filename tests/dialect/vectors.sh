#!/bin/bash
# Every function of vectors.tn.c does packed arithmetic on x86-64-v3.
# usage: vectors.sh COMPILER OPTIONS...
set -euo pipefail
"$@" -DTN_DEVICE -O3 -march=x86-64-v3 -fopenmp-simd -fno-math-errno -S -o - \
    "$(dirname "$0")/vectors.tn.c" | awk '
    /^(axpy|fused|scaled|simd|clamped)[a-z0-9_]*:/ { name = $1; packed[name] = 0; ++functions }
    /v(mul|div|fn?m[a-z]+[0-9]+)p[sd].*%ymm/ { packed[name] = 1 }
    END {
        for (name in packed)
            if (!packed[name]) { print name, "is not vectorised"; ++failures }
        exit failures || functions != 17
    }'
