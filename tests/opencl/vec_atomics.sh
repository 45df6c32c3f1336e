#!/bin/bash
# A device without 64-bit atomics loses one kernel of vec: the one that adds doubles.
# usage: vec_atomics.sh CLANG FOLDER_OF_IMAGES
set -euo pipefail
lost=""
for image in "$2"/*/*.image; do
    code=$("$1" -x cl -cl-std=CL1.2 --target=spir64 -O0 -S -emit-llvm -w -o - "$image" \
        -Xclang -cl-ext=-cl_khr_int64_base_atomics,-cl_khr_int64_extended_atomics)
    if [[ $code == *tn_needs_64_bit_atomics* ]]; then
        lost+=$(sed -n 's/^define .*spir_kernel void @\(tn_kernel_[^(]*\).*/\1/p' <<<"$code")
    fi
done
echo "lost: $lost"
[[ $lost =~ ^[a-z_]*move_and_add_f64$ ]]
