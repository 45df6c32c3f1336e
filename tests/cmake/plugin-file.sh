#!/bin/bash
# A plugin's name, symbol, digest and place.
# shellcheck source=tests/cmake/common.sh
source "$CHECKOUT/tests/cmake/common.sh"
needs_x86

mkdir here elsewhere changed
for folder in here elsewhere changed; do
    kernel_source $folder/k.tn.c VALUE '#include "value.h"'
    echo '#define VALUE 1' >$folder/value.h
done
echo '#define VALUE 2' >changed/value.h
echo '__attribute__((visibility("default"))) int stray(void) { return 1; }' >host.c
cat >app.c <<'END'
#include <tenon/plugin.h>
tenon_plugin_entry tenon_abi1__demo__cpu__x86_M64;
int main(void) { return tenon_abi1__demo__cpu__x86_M64(1, 0)->table != 0; }
END

succeeds configure_and_build \
    'tenon_add_plugin(one NAME demo BACKEND cpu ARCHS x86-64 SOURCES here/k.tn.c VERSION 2.5.1)' \
    'tenon_add_plugin(two NAME demo BACKEND cpu ARCHS " X86-64-V2,,x86-64;x86-64-v2 " SOURCES elsewhere/k.tn.c)' \
    'tenon_add_plugin(changed BACKEND cpu ARCHS x86-64 SOURCES changed/k.tn.c)' \
    'tenon_add_plugin(hosted BACKEND cpu ARCHS native SOURCES here/k.tn.c HOST_SOURCES host.c)' \
    'set_target_properties(hosted PROPERTIES LIBRARY_OUTPUT_DIRECTORY moved)' \
    'install(TARGETS one DESTINATION kernels)' \
    'add_executable(right app.c)' 'target_link_libraries(right one Tenon::core)' \
    'add_executable(wrong EXCLUDE_FROM_ALL app.c)' 'target_link_libraries(wrong two Tenon::core)'
one=build/demo.cpu.x86-64.so
two=build/demo.cpu.x86-64.x86-64-v2.so
hosted=(build/moved/hosted.cpu.x86-64*.so)

exported() {
    nm -D --defined-only --format=just-symbols "$1" | xargs
}
equal "$(exported $two)" tenon_abi1__demo__cpu__x86_M64__x86_M64_Mv2
equal "$(exported "${hosted[0]}" | wc -w)" 1
equal "$(noted version $one)" version=2.5.1

equal "$(noted digest $one)" "$(noted digest $two)"
[[ $(noted digest $one) != $(noted digest build/changed.cpu.x86-64.so) ]] || fail "a header is not in the digest"
[[ $(noted digest $one) != $(noted digest "${hosted[0]}") ]] || fail "host code is not in the digest"

succeeds build/right
fails cmake --build build --target wrong
says undefined tenon_abi1__demo__cpu__x86_M64

succeeds cmake --install build --prefix installed --strip
succeeds "$1" installed/kernels
says answer=1.
