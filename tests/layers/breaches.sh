#!/bin/bash
# check.sh passes a small program whose layers are in order, and names each kind of breach.
# usage: breaches.sh COMPILER
set -euo pipefail
compiler=$1
check=$(dirname "$0")/check.sh
work=$(mktemp -d "${TMPDIR:-/tmp}/tenon layers.XXXXXX")
trap 'rm -rf "$work"' EXIT

# usage: add SOURCE CODE
add() {
    mkdir -p "$(dirname "$work/$1")" "$(dirname "$work/toy.dir/$1")"
    echo "$2" >"$work/$1"
    "$compiler" -c "-I$work" "$work/$1" -o "$work/toy.dir/$1.o"
}

# usage: expect STATUS MESSAGE LINE_OF_THE_ORDER...
expect() {
    local status=0 output
    printf '%s\n' "${@:3}" >"$work/layers.txt"
    output=$("$check" "$work/layers.txt" "$(find "$work" -name '*.o' -printf '%p;')") || status=$?
    [[ $status == "$1" && $output == *"$2"* ]] && return
    printf 'expected status %s and "%s", got %s and:\n%s\n' "$1" "$2" "$status" "$output"
    exit 1
}

add low/a.c 'int a(void) { return 1; }'
add high/b.c 'int a(void); int count; int b(void) { return a(); }'
expect 0 '2 sources, 1 uses between layers, 0 breaches' '# lowest first' low high
expect 1 'high/b.c uses a of low/a.c, but low is not below high' high low
expect 1 'low is not below high' 'low high'
expect 1 'high/b.c is in no layer' low
expect 1 'gone is listed' low high gone
expect 1 'low is listed twice' low high low
expect 0 '0 breaches' low/a.c high/b.c
expect 1 'low/a.c is not below high/b.c' high/b.c low/a.c

# A circle fails in either order.
add low/c.c 'int b(void); int c(void) { return b(); }'
expect 1 'low/c.c uses b of high/b.c' low high
expect 1 'high/b.c uses a of low/a.c' high low

add low/c.c 'extern int count; int c(void) { return count; }'
expect 1 'low/c.c uses count of high/b.c' low high

echo 'static inline int d(void) { return 2; }' >"$work/high/d.h"
add low/c.c '#include "high/d.h"'
expect 1 'low/c.c includes high/d.h' low high

add low/c.c 'int c;'
add low/inner/e.c 'int e;'
expect 1 'low/inner/e.c is in no layer' low high
expect 0 '0 breaches' low/inner low high
