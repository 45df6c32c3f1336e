#!/bin/bash
# A cross build runs the generator through the emulator, and a native one does not.
# shellcheck source=tests/cmake/common.sh
source "$CHECKOUT/tests/cmake/common.sh"
needs_x86

cat >emulator <<END
echo "\$2" >>"$PWD/emulated"
exec "\$@"
END
kernel_source k.tn.c 7
lines=("set(CMAKE_CROSSCOMPILING_EMULATOR sh \"$PWD/emulator\")"
    'tenon_add_plugin(demo BACKEND cpu ARCHS x86-64 SOURCES k.tn.c)')
succeeds configure_and_build "${lines[@]}"
[[ ! -e emulated ]] || fail "a native build used the emulator"

rm -r build
printf '%s\n' 'set(CMAKE_SYSTEM_NAME Linux)' 'set(CMAKE_SYSTEM_PROCESSOR x86_64)' >toolchain.cmake
CMAKE_TOOLCHAIN_FILE=$PWD/toolchain.cmake succeeds configure_and_build "${lines[@]}"
equal "$(xargs <emulated)" "unit pack"
succeeds "$1" build
says answer=7.
