#!/bin/bash
# The host headers under one compiler, in its own language, with an exacting user's warnings.
# usage: check.sh INCLUDE_FOLDER COMPILER
set -euo pipefail
include=$1
compiler=$2
here=$(dirname "$0")
command -v "$compiler" >/dev/null || exit 77
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

warnings=(-Wall -Wextra -Wconversion -Wsign-conversion -Wshadow -Wcast-qual -Wdouble-promotion)
case $(basename "$compiler") in
nvcc*) options=(-x cu -std=c++17 -Werror all-warnings "${warnings[@]/#/-Xcompiler=}"
    -Xcompiler=-Werror) ;;
*++*) options=(-x c++ -std=c++17 "${warnings[@]}" -Wpedantic -Wundef -Wold-style-cast -Werror) ;;
*) options=(-x c -std=c11 "${warnings[@]}" -Wpedantic -Wundef -Wstrict-prototypes -Werror) ;;
esac
IFS=: read -ra mpi <<<"${MPI_INCLUDES:-}"
for folder in "${mpi[@]}"; do
    options+=(-isystem "$folder")
done
compile() {
    "$compiler" "${options[@]}" "-I$include" -DOMPI_SKIP_MPICXX -DMPICH_SKIP_MPICXX "$@"
}

# A source for each header, and all.h for the lot. The helpers for backends are C, on POSIX.
for path in "$include"/tenon/*.h "$include"/tenon/backend/*.h; do
    header=${path#"$include"/}
    source=$work/${header//\//-}.c
    case $header:${options[1]}:${#mpi[@]} in
    tenon/mpi.h:*:0 | tenon/backend/*:c++:* | tenon/backend/*:cu:*) continue ;;
    tenon/backend/*) printf '#define _GNU_SOURCE\n' >"$source" ;;
    *) printf '#include <%s>\n' "$header" >>"$work/all.h" ;;
    esac
    printf '#include <%s>\n#include <%s>\n' "$header" "$header" >>"$source"
done

# The inline functions of vec.h and fv.h cast as C does. mpi.h may include them.
if [[ ${options[1]} == c++ ]]; then
    sed -i -E 's/^#include <tenon\/(vec|fv|mpi)\.h>$/#pragma GCC diagnostic push\
#pragma GCC diagnostic ignored "-Wold-style-cast"\n&\n#pragma GCC diagnostic pop/' "$work"/*
fi

echo "together, in an optimised application"
compile -O2 -include "$work/all.h" "$here/application.c" -o "$work/application"
"$work/application"

echo "helpers that are shared with kernels"
compile -O2 "$here/helpers.c" -o "$work/helpers" -lm
"$work/helpers"

# nvcc takes seconds for each source, and hands host code to a compiler that is tested by itself.
[[ ${options[1]} != cu ]] || exit 0

echo "alone"
compile -fsyntax-only "$work"/*.c

echo "an application with names of its own"
for own in OWN_BEFORE OWN_AFTER OWN_ARITHMETIC; do
    compile "-D$own" "$here/own_names.c" -o "$work/own_names"
    "$work/own_names"
done

echo "refusals"
if compile -w -DREFUSED -fsyntax-only "$here/refused.c" 2>"$work/errors"; then
    echo "refused.c compiles"
    exit 1
fi
diff <(grep -n '; */\* refused' "$here/refused.c" | cut -d: -f1) \
    <(grep -Eo 'refused\.c:[0-9]+:[0-9]+' "$work/errors" | cut -d: -f2 | sort -nu) || {
    echo "the lines marked < compile and must not; those marked > must and do not"
    exit 1
}
