#!/bin/bash
# The maths functions use no name that a source is free to define as a macro.
# usage: names.sh COMPILER OPTIONS...
set -euo pipefail

keywords='const|double|else|extern|float|for|if|int|long|return|sizeof|static|typedef|union|void'
standard='u?int[0-9]+_t|size_t|UINT64_C|scalbf?'
names=$("$@" -E -P -x c - -DTN_MATHS_{FUSED,INLINED} -DTN_CALLS_{ELEMENTARY,CIRCULAR}_{float,double} \
    <<<'#include <tenon/dialect/maths.h>' | sed '/^#/d; s/"[^"]*"//g' |
    grep -oE '[A-Za-z0-9_][A-Za-z0-9_.]*' | grep '^[A-Za-z]' | sort -u)
grep -qx tn_maths_sinf <<<"$names"
! grep -vxE "(tn|TN)_.*|$keywords|$standard" <<<"$names"
