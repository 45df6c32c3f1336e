#!/bin/bash
# A project that knows nothing of the sanitizer, and builds for every backend, gets a plugin for it.
# shellcheck source=tests/cmake/common.sh
source "$CHECKOUT/tests/cmake/common.sh"
needs_x86

# It lists the backends, and its branch for cpu counts on that backend's level and options.
kernel_source k.tn.c 'twice(FROM_CPU_OPTIONS)' \
    '#if !defined(TN_BACKEND_CPU) || !defined(__SSE4_2__)' '#error an unknown backend' '#endif' \
    'TN_FN __attribute__((noinline)) double twice(double x) { return 2 * x; }'
kernel_source native.c 7
succeeds configure 'tenon_add_plugin(demo SOURCES k.tn.c NATIVE_SOURCES x86-64-v3=native.c' \
    '    OPTIONS -O3 -g0 -flto -Wall -Wextra -Werror -Wno-attributes)'
succeeds cmake build -DTENON_BACKENDS=cpu,sanitizer -DTENON_CPU_ARCHS=x86-64-v2,x86-64-v3 \
    -DTENON_CPU_OPTIONS=-DFROM_CPU_OPTIONS=21
succeeds build
equal "$(plugins_in build)" "demo.cpu.x86-64-v2.x86-64-v3.so demo.sanitizer.x86-64-v2.so"
succeeds "$1" build sanitizer
says answer=42.
