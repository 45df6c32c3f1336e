#!/bin/bash
# The kernels of kernels.h are vectorised by one compiler for one level, and give what they give as
# plain loops.
# usage: vectors.sh GENERATOR DRIVER COMPILER LEVEL
set -euo pipefail
generate=$1 driver=$2 compiler=$3 level=$4
here=$(dirname "$0")
root=$here/../..
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

build() {
    local stem=$work/$1
    local command=("$compiler" -std=gnu11 -fopenmp-simd -fno-math-errno -fno-trapping-math
        -ffp-contract=fast -fPIC -fvisibility=hidden "-march=$level" -DTN_DEVICE "-I$here"
        "-I$root/backends/cpu/dialect" "-I$root/include" -Wall -Wextra -Wpedantic -Wshadow -Werror
        -Wno-unused-parameter "${@:2}")
    [[ $level == x86-64-v4 ]] && command+=(-mprefer-vector-width=512)
    "$generate" unit "stem=$stem" "source=$here/kernels.tn.c" entries=packed "output=$stem.c" \
        "foreign=$root/include/tenon" "foreign=$root/backends/cpu/dialect" \
        "translated=$stem.translated.c" -- "${command[@]}" -DTN_RECORDS -E -x c \
        "$stem.translated.c" -o "$stem.i"
    "${command[@]}" -shared "$stem.c" -o "$stem.so" -lm
}

build shaped -O3
build plain -O1 -DTN_LANGUAGE_1_0
mapfile -t kernels < <(nm -D "$work/shaped.so" | sed -n 's/.* T tn_kernel_//p')

status=0
objdump -d "$work/shaped.so" | awk '
    />:$/ { name = $2; gsub(/^<tn_(kernel|body)_|(\..*)?>:$/, "", name) }
    name ~ /^vector_/ { packed[name] += /vfn?m(add|sub)[a-z0-9]*p[sd]/ }
    END {
        for (name in packed) {
            if (!packed[name]) { print name, "is not vectorised"; ++failures }
            ++count
        }
        exit failures || !count
    }' || status=1

feature=avx2
[[ $level == x86-64-v4 ]] && feature=avx512vl
if grep -qw $feature /proc/cpuinfo; then
    "$driver" "$work/shaped.so" "$work/plain.so" "${kernels[@]}"
fi
exit $status
