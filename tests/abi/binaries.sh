#!/bin/bash
# Programs and plugins that are built from a record alone run with today's Tenon.
# usage: binaries.sh RECORD FOLDER LIBDIR BACKEND...
# shellcheck source=tests/abi/common.sh
source "$CHECKOUT/tests/abi/common.sh"
needs_x86

rm -rf -- "$2"
mkdir -p -- "$2"
cd -- "$2"
bash "$record/source/build.sh" "$record" "$3"
bash "$record/source/run.sh" "$2" "$2" "$2" "${@:4}"
