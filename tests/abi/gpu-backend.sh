#!/bin/bash
# A GPU backend that was written against 1.0 builds against an install: its built-in kernels, those of
# tenon check, and those of the record. Nothing runs, since the device is imaginary.
# usage: gpu-backend.sh RECORD CMAKE PREFIX BACKEND COMPILER TAG...
# shellcheck source=tests/abi/common.sh
source "$CHECKOUT/tests/abi/common.sh"
project=$CHECKOUT/tests/abi/vendor/gpu-backends backend=$4 tags=("${@:6}")

check_sums "$project"
command -v "$5" >/dev/null || { echo "skipped: $5 is not installed" && exit 77; }

succeeds "$2" -S "$project" -B build "-DCMAKE_PREFIX_PATH=$3" "-DRECORD=$record" "-DGPU=$backend" \
    "-DTAGS=${tags[*]}"
succeeds "$2" --build build --parallel 2

set_name=$(IFS=. && echo "${tags[*]}")
equal "$(plugins_in build)" "$(printf "%s.$backend.$set_name.so\n" backend check sample traffic | xargs)"
succeeds "$3/bin/tenon" inspect "build/sample.$backend.$set_name.so"
says ramp extremes reverse_fours complain
