#!/bin/bash
# A kernel source need not exist when the project is configured, if something generates it.
# shellcheck source=tests/cmake/common.sh
source "$CHECKOUT/tests/cmake/common.sh"
needs_x86

binary_dir="\${CMAKE_BINARY_DIR}"
copying() {
    echo "add_custom_command(OUTPUT \"$binary_dir/$1.tn.c\" VERBATIM
          COMMAND \"\${CMAKE_COMMAND}\" -E copy \"\${CMAKE_SOURCE_DIR}/k.in\" \"$binary_dir/$1.tn.c\")"
}
plugin() {
    echo "tenon_add_plugin($1 BACKEND cpu ARCHS x86-64 SOURCES \"$binary_dir/$1.tn.c\")"
}

kernel_source k.in 1
mkdir other
printf '%s\n' "$(copying elsewhere)" "add_custom_target(making DEPENDS \"$binary_dir/elsewhere.tn.c\")" \
    >other/CMakeLists.txt
succeeds configure_and_build "$(copying before)" "$(plugin before)" \
    "$(plugin after)" "$(copying after)" \
    "$(plugin written)" "file(GENERATE OUTPUT written.tn.c INPUT k.in)" \
    'add_subdirectory(other)' "$(plugin elsewhere)" 'add_dependencies(elsewhere making)'
equal "$(plugins_in build)" "$(echo {after,before,elsewhere,written}.cpu.x86-64.so)"
