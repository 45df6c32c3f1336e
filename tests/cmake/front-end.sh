#!/bin/bash
# The front end in a plugin's build: beside the compiler's own preprocessor, and at its limits.
# shellcheck source=tests/cmake/common.sh
source "$CHECKOUT/tests/cmake/common.sh"
needs_x86
print_answer=$1

answers() {
    succeeds build
    local built=$output
    succeeds "$print_answer" build
    says "answer=$1."
    output=$built
}

mkdir -p system
echo '#define FROM_SYSTEM (SCALE * 100)' >system/site.h
kernel_source k.tn.c 1
succeeds configure 'tenon_add_plugin(demo BACKEND cpu ARCHS x86-64-v2 SOURCES k.tn.c DEFINES "TWICE(x)=(2*(x))"' \
    "OPTIONS -isystem \"$PWD/system\" -D BY_OPTION=3 -Wp,-DHIDDEN)"

# Macros that only the compiler knows: its own, a system header's, and one from an opaque option.
kernel_source k.tn.c 'TWICE(BY_OPTION) + LEVEL + FROM_SYSTEM' '#define SCALE 4' '#include <site.h>' \
    '#if defined __SSE4_2__ && !defined __AVX__ && defined HIDDEN && FROM_SYSTEM == 400' \
    '#define LEVEL 20' '#else' '#error wrong' '#endif'
answers 426

# Maths functions choose by type, unless the source asks for what 1.0 did.
kernel_source k.tn.c 'sizeof sqrt(2.0F)'
answers 4
kernel_source k.tn.c 'sizeof sqrt(2.0F)' '#define TN_LANGUAGE_1_0'
answers 8

# What a header has beyond the language is still there for the backend that has it.
kernel_source k.tn.c 'strlen("four") + EXIT_FAILURE' '#include <string.h>' '#include <stdlib.h>'
answers 5

kernel_source k.tn.c 'first(table)' 'static const double table[] = {7};' \
    'TN_FN double first(const double *p) { return *p; }'
answers 7
says 'k.tn.c:4: warning:' TN_CONSTANT

capped() {
    (ulimit -v 2000000 && timeout 120 cmake --build build)
}

kernel_source k.tn.c 1 '#include "k.tn.c"' '#include "k.tn.c"'
fails capped
says 'k.tn.c:' 'nested more than 200 deep'

macros=('#define M0 1')
for ((i = 1; i <= 40; ++i)); do
    macros+=("#define M$i M$((i - 1)) + M$((i - 1))")
done
kernel_source k.tn.c M40 "${macros[@]}"
fails capped
says 'k.tn.c:43: error:' 'macros expand to more than the limit'
