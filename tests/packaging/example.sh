# shellcheck shell=bash
# Builds and runs a copy of docs/examples/kernel-plugin.
# shellcheck source=tests/cmake/common.sh
source "$CHECKOUT/tests/cmake/common.sh"
cp -r "$CHECKOUT/docs/examples/kernel-plugin" stats

# example_runs PROGRAM PLUGIN_PATH BACKEND
example_runs() {
    TENON_PLUGIN_PATH=$2 TENON_BACKEND=$3 succeeds "$1"
    says "the mean on $3:0 is 500.5"
}

# example_works_with PREFIX
example_works_with() {
    rm -rf build
    succeeds cmake -S stats -B build "-DCMAKE_PREFIX_PATH=$1" -DTENON_BACKENDS=cpu -DTENON_CPU_ARCHS=native
    succeeds build
    example_runs build/mean "$PWD/build" cpu
    succeeds ldd build/mean
    says "libtenon.so.1 => $1/"
}
