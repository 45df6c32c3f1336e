#!/bin/bash
# Native sources replace kernels of the same signature, and nothing else does.
# shellcheck source=tests/cmake/common.sh
source "$CHECKOUT/tests/cmake/common.sh"
needs_x86

plugin() {
    configure_and_build "tenon_add_plugin(demo BACKEND cpu ARCHS x86-64 SOURCES k.tn.c $1)"
}

kernel_source k.tn.c 1 'TN_STRUCT(pair, (float a, b;));' 'TN_KERNEL(paired, (pair p)) {}'
kernel_source native.c 2
for limit in :2 x86-64=:2 x86-64-v2=:1; do
    succeeds plugin "NATIVE_SOURCES ${limit%:*}native.c"
    succeeds "$1" build
    says "answer=${limit#*:}."
done

fails plugin native.c
says 'k.tn.c:4: error: kernel "answer" is defined twice' native.c:2

kernel_source again.c 3
fails plugin 'NATIVE_SOURCES native.c again.c'
says 'kernel "answer" is overridden twice' again.c:2

kernel_source native.c 2 'TN_KERNEL(anser, (float x)) {}'
fails plugin 'NATIVE_SOURCES native.c'
says 'native.c:2: error: kernel "anser" overrides nothing'

kernel_source native.c 2 'TN_KERNEL(paired, (double p)) {}'
fails build
says 'native.c:2: error:' 'takes (double p)' 'k.tn.c:3 it takes (pair p)'

kernel_source native.c 2 'TN_STRUCT(pair, (float b, a;));' 'TN_KERNEL(paired, (pair p)) {}'
fails build
says 'native.c:3: error:' 'a struct with other members'

echo 'int no_kernel;' >native.c
fails build
says native.c 'has no TN_KERNEL'
