#!/bin/bash
# What packagers do to a plugin: their own flags and list of backends, patchelf, and strip.
# shellcheck source=tests/cmake/common.sh
source "$CHECKOUT/tests/cmake/common.sh"
needs_x86
print_answer=$1

kernel_source k.tn.c 42
echo 'int host(void) { return 1; }' >host.c
export CFLAGS=-Ofast
succeeds configure 'set(CMAKE_BUILD_TYPE None)' \
    'tenon_add_plugin(demo SOURCES k.tn.c HOST_SOURCES host.c)' \
    'tenon_add_plugin(forced NAME demo BACKEND cpu SOURCES k.tn.c)' \
    'target_link_options(forced PRIVATE -Ofast)' \
    'set_target_properties(forced PROPERTIES LIBRARY_OUTPUT_DIRECTORY forced)'

fails cmake build -DTENON_BACKENDS=cpu,cdua
says 'TENON_BACKENDS names "cdua", which is not installed' 'there are: cpu'
succeeds cmake build -DTENON_BACKENDS=cpu -DTENON_CPU_ARCHS=x86-64,x86-64-v2
succeeds build
plugin=demo.cpu.x86-64.x86-64-v2.so

# The first has no code that flushes denormals, whoever maps it. The core undoes the second's.
succeeds env LD_PRELOAD="build/$plugin" "$print_answer" build
succeeds "$print_answer" build/forced
says answer=42.

if ! command -v patchelf >/dev/null; then
    echo "skipped: patchelf is not installed"
    exit 77
fi
lengthen() {
    patchelf --set-rpath "$(patchelf --print-rpath "$1"):/$(printf "%0$((++patches * 300))d" 0)" "$1"
}
patches=0
mkdir patched
for steps in lengthen "lengthen strip" "strip lengthen" "lengthen lengthen"; do
    cp "build/$plugin" patched
    for step in $steps; do
        succeeds "$step" "patched/$plugin"
    done
    succeeds "$print_answer" patched
    says answer=42.
done

# The search for the images must not excuse a damaged one.
sed -i 's/kernel answer/kernel answeR/' "patched/$plugin"
fails "$print_answer" patched
says "is damaged"
