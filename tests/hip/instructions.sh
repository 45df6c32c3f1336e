#!/bin/bash
# Checks the machine code that the hip rule makes of instructions.tn.c, for each tag.
#
#   instructions.sh OBJDUMP FUSED UNFUSED
#
# FUSED and UNFUSED are the folders in which it was built with and without contraction.
# shellcheck disable=SC2317 # has and lacks are called through expect
set -euo pipefail
objdump=$1 fused=$2 unfused=$3
status=0
if ! command -v "$objdump" >/dev/null; then
    echo "skipped: llvm-objdump is not installed"
    exit 77
fi

# code FOLDER KERNEL: its instructions for $tag, without their addresses.
code() {
    "$objdump" -d --disassemble-symbols="tn_kernel_$2" "$1/$tag"/*.image |
        sed -n 's|^\t\(.*[^ ]\) *//.*|\1|p'
}

# expect WHAT COMMAND...
expect() {
    if "${@:2}"; then
        echo "ok: $tag: $1"
    else
        echo "FAILED: $tag: $1"
        status=1
    fi
}

# has TEXT PATTERN, and lacks TEXT PATTERN
has() { grep -Eq "$2" <<<"$1"; }
lacks() { [[ -n $1 ]] && ! has "$@"; }

check_contraction() {
    local sine
    sine=$(code "$fused" sine)
    expect "the sine is in line" has "$sine" v_trig_preop_f64
    expect "contraction leaves the maths library alone" test "$sine" = "$(code "$unfused" sine)"
    expect "a * b + c fuses" has "$(code "$fused" axpy)" 'v_fmac?_f64'
    expect "a * b + c stays apart on request" lacks "$(code "$unfused" axpy)" 'v_fmac?_f64'
}

check_atomics() {
    local atomics
    atomics=$(code "$fused" buffer_atomics | grep _atomic_)
    if [[ $tag == @(gfx942|gfx950|gfx9-4-|gfx12)* ]]; then
        expect "a buffer's minimum is one instruction" has "$atomics" 'atomic_(smin|min_i32)'
    else
        expect "a buffer gets only what PCIe carries" test -z "$(grep -v swap <<<"$atomics")"
    fi
    expect "a shared minimum is one instruction" has "$(code "$fused" shared_atomics)" ds_min_i32
    expect "and needs no loop" lacks "$(code "$fused" shared_atomics)" 'cmpst|cmpswap'
}

check_wide_accesses() {
    local wide
    wide=$(code "$fused" wide)
    expect "a wide load is one instruction" has "$wide" 'global_load_(dwordx4|b128)'
    expect "a wide store is one instruction" has "$wide" 'global_store_(dwordx4|b128)'
    expect "and so in shared memory" has "$wide" 'ds_(read|load)_b128'
}

# group_limit KERNEL: the most threads in a group that it was compiled for.
group_limit() {
    "${objdump%objdump*}readelf${objdump##*objdump}" --notes "$fused/$tag"/*.image |
        awk -v name="tn_kernel_$1.kd" '/max_flat_workgroup_size/ { most = $2 } $2 == name { print most }'
}

check_bounds() {
    expect "a portable kernel is compiled for 256 threads" test "$(group_limit axpy)" = 256
    expect "one that reads its group size is not" test "$(group_limit group_size)" = 1024
    expect "nor one that needs a thread for each item" test "$(group_limit own_item)" = 1024
}

# Other processors write through to host memory, and their stores have no scope.
check_receipt() {
    local store
    store=$(code "$fused" total | grep -E '^(global|flat)_store_(dwordx2|b64)')
    case $tag in
    gfx94* | gfx950* | gfx9-4-*) expect "the receipt has system scope" has "$store" 'sc0 sc1' ;;
    gfx12*) expect "the receipt has system scope" has "$store" SCOPE_SYS ;;
    esac
}

for folder in "$fused"/gfx*/; do
    tag=$(basename "$folder")
    check_contraction
    check_atomics
    check_wide_accesses
    check_receipt
    check_bounds
done
exit $status
