#!/bin/bash
# A record's project builds against today's install. What it makes runs by itself, and mixed with the
# recorded binaries that binaries.sh left in FOLDER.
# usage: sources.sh RECORD FOLDER CMAKE PREFIX
# shellcheck source=tests/abi/common.sh
source "$CHECKOUT/tests/abi/common.sh"
needs_x86

succeeds "$3" -S "$record/source" -B build "-DCMAKE_PREFIX_PATH=$4"
succeeds "$3" --build build --parallel 2
for programs in "$2" "$PWD/build"; do
    for plugins in "$2" "$PWD/build"; do
        for solo in "$2" "$PWD/build"; do
            succeeds bash "$record/source/run.sh" "$programs" "$plugins" "$solo"
        done
    done
done
