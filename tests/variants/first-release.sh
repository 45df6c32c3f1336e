#!/bin/bash
# A plugin with variants runs with the core of Tenon 1.0.0, and with its opencl backend under today's
# core. Both keep to the plain entries. It builds that release from the repository's history.
# usage: first-release.sh LIBDIR
# shellcheck source=tests/cmake/common.sh
source "$CHECKOUT/tests/cmake/common.sh"
today=$1

if ! git -C "$CHECKOUT" archive --output "$PWD/first.tar" 3c03e37; then
    echo "skipped: the checkout lacks the commit of 1.0.0"
    exit 77
fi
tar -xf first.tar
succeeds cmake -S . -B build -DCMAKE_BUILD_TYPE=None -DTENON_BACKENDS=opencl \
    -DTENON_BUILD_{TESTS,EXAMPLES,PLUGINS,TOOLS}=OFF
succeeds cmake --build build --parallel 2 --target tenon_core tenon_backend_opencl
succeeds "$CC" -Iinclude "$CHECKOUT/tests/variants/first_release.c" -Lbuild/lib -ltenon -o program

# run_with LIBDIR
run_with() {
    output=$(LD_LIBRARY_PATH=$1 TENON_LOG=1 TENON_VARIANTS=always ./program "$today/tenon-tests" 2>&1) ||
        { [[ $output == *TENON_ERROR_NO_DEVICE* ]] && exit 77; } || fail "the program, with $1"
    says "all are right"
}

run_with "$today"
says '"plane" uses the variant'

run_with "$PWD/build/lib"
[[ $output != *'uses the variant'* ]] || fail "the core of 1.0 was not the one in use"

mkdir mixed
cp -a build/lib/tenon "$today"/libtenon.so* mixed
run_with "$PWD/mixed"
[[ $output != *'has a variant'* ]] || fail "a backend of 1.0 was asked for a variant"
