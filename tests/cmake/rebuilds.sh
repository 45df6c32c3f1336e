#!/bin/bash
# What changes is rebuilt, and nothing else, under Ninja and under Make.
# shellcheck source=tests/cmake/common.sh
source "$CHECKOUT/tests/cmake/common.sh"
needs_x86
print_answer=$1

plugin() {
    succeeds configure_and_build "tenon_add_plugin(demo BACKEND cpu ARCHS $1 SOURCES k.tn.c" \
        "INCLUDE_DIRECTORIES \"my headers\" DEFINES EXTRA=$2)"
}

answers() {
    succeeds "$print_answer" build
    says "answer=$1."
}

for generator in "ninja:Ninja" "make:Unix Makefiles"; do
    command -v "${generator%:*}" >/dev/null || continue
    export CMAKE_GENERATOR=${generator#*:}
    rm -rf build
    mkdir -p "my headers"
    echo '#include "inner.h"' >"my headers/outer.h"
    echo '#define VALUE 10' >"my headers/inner.h"
    kernel_source k.tn.c 'VALUE + EXTRA' '#include <outer.h>'
    plugin x86-64 1
    answers 11

    succeeds build
    [[ $output != *"Building kernels"* ]] || fail "an unchanged plugin was built again"

    echo '#define VALUE 20' >"my headers/inner.h"
    succeeds build
    answers 21

    echo '#define VALUE 30' >"my headers/outer.h"
    rm "my headers/inner.h"
    succeeds build
    answers 31

    plugin x86-64 2
    answers 32

    plugin "x86-64-v2 x86-64" 2
    equal "$(plugins_in build)" demo.cpu.x86-64.x86-64-v2.so
    plugin x86-64 2
    equal "$(plugins_in build)" demo.cpu.x86-64.so
    answers 32
done
