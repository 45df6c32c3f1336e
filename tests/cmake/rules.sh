#!/bin/bash
# A kernel that breaks a rule of the dialect fails the build for each backend, in the same words.
# tests/dialect/rules.c has the rules one by one.
# shellcheck source=tests/cmake/common.sh
source "$CHECKOUT/tests/cmake/common.sh"
backends=("$@")

refused() {
    kernel_source k.tn.c 1 "$1" "TN_KERNEL(k, (int64_t n, TN_GLOBAL float *x)) { $2 }"
    for backend in "${backends[@]}"; do
        fails cmake --build build --target "demo_$backend"
        says "k.tn.c:$3"
    done
}

kernel_source k.tn.c 1
succeeds configure 'tenon_add_plugin(demo SOURCES k.tn.c)'
succeeds cmake build "-DTENON_BACKENDS=$(IFS=, && echo "$*")"
refused '' 'TN_ITEMS(i, n) x[i] = 1;' '3: error: TN_ITEMS cannot stand outside TN_GROUPS'
refused '' 'TN_FOR(i, n) tn_barrier();' '3: error: tn_barrier() cannot stand inside TN_FOR'
refused 'TN_KERNEL(j, (float *y)) {}' '' '2: error: kernel "j": the pointer parameter "y" must be'
refused 'TN_FN void f(void) { tn_barrier(); }' 'TN_FOR(i, n) f();' '3: error: f() reaches'
refused 'TN_FN void f(void) { TN_SHARED float a[2]; }' '' '2: error: TN_SHARED cannot stand in a helper'
refused 'TN_FN void f(TN_LOCAL float *p) {}' 'f(x);' '3: error: the pointer "p" is given'
