# shellcheck shell=bash
# For tests that build projects as a user would. They run in a new folder with a space in its name.
set -euo pipefail
export LC_ALL=C

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
mkdir "$scratch/a project"
cd "$scratch/a project"

fail() {
    printf 'FAILED at line %s: %s\nThe last output was:\n%s\n' "${BASH_LINENO[-2]}" "$1" "${output-}" >&2
    exit 1
}

succeeds() {
    output=$("$@" 2>&1) || fail "$*"
}

fails() {
    if output=$("$@" 2>&1); then
        fail "this should have failed: $*"
    fi
}

# The last output holds each argument. CMake wraps its messages, so spacing is ignored.
says() {
    local flat part
    flat=$(tr -s ' \n' '  ' <<<"$output")
    for part in "$@"; do
        [[ $flat == *"$part"* ]] || fail "expected \"$part\""
    done
}

equal() {
    [[ $1 == "$2" ]] || fail "expected \"$2\", found \"$1\""
}

needs_x86() {
    [[ $(uname -m) == x86_64 ]] || exit 77
}

# Makes a project of the given lines, and configures it against the staged install. It has old
# policies and no language, so Tenon can count on neither.
configure() {
    printf '%s\n' 'cmake_minimum_required(VERSION 3.10)' 'project(Demo NONE)' \
        'find_package(Tenon REQUIRED)' "$@" >CMakeLists.txt
    cmake -S . -B build "-DCMAKE_PREFIX_PATH=$STAGED" -DTENON_BACKENDS=cpu,cuda
}

build() {
    cmake --build build --parallel 2
}

configure_and_build() {
    configure "$@" && build
}

# kernel_source FILE EXPRESSION [LINES...]: the kernel "answer", after the lines.
kernel_source() {
    printf '%s\n' '#include <tenon/kernel.h>' "${@:3}" \
        "TN_KERNEL(answer, (TN_GLOBAL double *out)) { TN_FOR(i, 1) out[i] = $2; }" >"$1"
}

plugins_in() {
    find "$1" -maxdepth 1 -name '*.so' -printf '%f\n' | sort | xargs
}

# The value of a key in a plugin's identity note.
noted() {
    grep -aom1 "^$1=.*" "$2"
}

needed_by() {
    readelf -d "$1" | sed -n 's/.*(NEEDED).*\[\(.*\)\]/\1/p' | xargs
}
