#!/bin/bash
# euler.sh LAUNCHER TENON_EULER
set -euo pipefail
launcher=$1 euler=$2
folder=$(mktemp -d)
trap 'rm -rf "$folder"' EXIT
cd "$folder"

# same_on "RANKS..." OPTION...
same_on() {
    "$euler" --quiet --vtk alone.vtk "${@:2}"
    for ranks in $1; do
        rm -f shared.vtk
        "$launcher" -n "$ranks" "$euler" --quiet --vtk shared.vtk "${@:2}"
        cmp alone.vtk shared.vtk
    done
}

# fails_once_with TEXT COMMAND...
fails_once_with() {
    if "${@:2}" 2>errors; then
        echo "did not fail: ${*:2}" >&2
        exit 1
    fi
    cat errors
    [[ $(grep -c "^tenon-euler: .*$1" errors) == 1 ]]
}

# A last patch that is not full, borders at both ends, three dimensions, and a rank with no patch.
same_on "1 2 3" --cells 100 --time 0.1 --boundary periodic
same_on 3 --dimensions 3 --cells 20 --time 0.1
same_on 3 --problem tube --cells 17

TENON_TRACE=trace.json "$launcher" -n 2 "$euler" --quiet --cells 32 --time 0.01
for rank in 0 1; do
    grep -q "\"rank $rank\"" trace.rank$rank.json
    grep -q "halo begin" trace.rank$rank.json
done

fails_once_with "rank 1 .*nonesuch" "$launcher" -n 1 "$euler" : -n 1 "$euler" --device nonesuch
fails_once_with "not physical" "$launcher" -n 2 "$euler" --quiet --problem tube --cfl 5
fails_once_with "started 2 processes" env OMPI_COMM_WORLD_SIZE=2 "$euler"
if ldd "$euler" | grep -i 'libmpi\|libtenon-mpi'; then
    exit 1
fi
