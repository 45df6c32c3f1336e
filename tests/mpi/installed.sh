#!/bin/bash
# installed.sh LAUNCHER MPICC. A moved install serves the example, and the plugins link no MPI.
# shellcheck source=tests/cmake/common.sh
source "$CHECKOUT/tests/cmake/common.sh"

cp -r "$CHECKOUT"/docs/examples/{cg,cg-mpi} .
succeeds cmake -S cg-mpi -B build "-DCMAKE_PREFIX_PATH=$STAGED" "-DMPI_C_COMPILER=$2" \
    -DTENON_BACKENDS=cpu -DTENON_CPU_ARCHS=native
succeeds build
export TENON_BACKEND=cpu TENON_PLUGIN_PATH=$PWD/build/cg
succeeds "$1" -n 2 build/mpi-example-cg 6
says Poisson Hermitian
succeeds "$1" -n 2 "$STAGED/bin/tenon-euler" --cells 32 --time 0.01
says "in 4 patches"

for file in "$STAGED/$LIBDIR"/tenon/*.so; do
    succeeds readelf -d "$file"
    fails grep -E 'NEEDED.*mpi' <<<"$output"
done
