#!/bin/bash
# No kernel spills vector registers to memory, according to the metadata of its code objects.
#
#   spills.sh READELF FOLDER...
#
# Each FOLDER is one in which a plugin's kernels were built, with a folder in it for each tag.
set -euo pipefail
readelf=$1
status=0
if ! command -v "$readelf" >/dev/null; then
    echo "skipped: llvm-readelf is not installed"
    exit 77
fi

# spills IMAGE: a line for each entry, with its name and the registers that it spills.
spills() {
    "$readelf" --notes "$1" |
        awk '$1 == ".symbol:" { name = $2 } $1 == ".vgpr_spill_count:" { print name, $2 }'
}

for folder in "${@:2}"; do
    entries=0
    for image in "$folder"/gfx*/*.image; do
        while read -r name count; do
            entries=$((entries + 1))
            if [[ $count != 0 ]]; then
                echo "FAILED: ${name%.kd} spills $count registers in $image"
                status=1
            fi
        done < <(spills "$image")
    done
    echo "${folder##*/}: $entries entries"
    [[ $entries -gt 0 ]] || status=1
done
exit $status
