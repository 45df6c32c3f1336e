#!/bin/bash
# The example backend builds against an install alone, and then serves like one of Tenon's own.
# shellcheck source=tests/packaging/example.sh
source "$CHECKOUT/tests/packaging/example.sh"

cp -r "$CHECKOUT/docs/examples/backend" solo
succeeds cmake -S solo -B solo-build "-DCMAKE_PREFIX_PATH=$STAGED" "-DCMAKE_INSTALL_LIBDIR=lib" \
    "-DCMAKE_C_FLAGS=-Wall -Wextra -Wpedantic -Werror"
succeeds cmake --build solo-build
succeeds cmake --install solo-build --prefix vendor

succeeds cmake -S stats -B stats-build "-DCMAKE_PREFIX_PATH=$STAGED;$PWD/vendor" -DTENON_BACKENDS=solo \
    "-DCMAKE_C_FLAGS=-Wall -Wextra -Wpedantic -Werror"
succeeds cmake --build stats-build
equal "$(plugins_in stats-build)" stats.solo.double.single.so
example_runs stats-build/mean "$PWD/stats-build:$PWD/vendor/lib/tenon" solo

# The backend and its user in one project, and a set whose image lacks the kernel.
succeeds configure_and_build 'add_subdirectory(solo)' \
    'tenon_add_plugin(stats BACKEND solo ARCHS Single SOURCES stats/stats.tn.c HOST_SOURCES stats/stats.c)'
TENON_PLUGIN_PATH=$PWD/build:$PWD/build/solo TENON_BACKEND=solo fails stats-build/mean
says '"total"'

succeeds "$STAGED/bin/tenon" check --quick "$PWD/vendor/lib/tenon/backend.solo.double.single.so"
