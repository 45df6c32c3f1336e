#!/bin/bash
# Fails if compiled code calls upward through a declared order of layers.
# usage: check.sh ORDER_FILE OBJECT...
#
# ORDER_FILE lists the layers, lowest first, one to a line; "#" starts a comment. An entry is a
# folder (without its subfolders) or a .c file, relative to ORDER_FILE. Code may use its own entry
# and those of earlier lines, so entries that share a line may not use each other. Every source needs
# an entry, and every entry a source.
#
# An OBJECT is named as CMake names it, TARGET.dir/SOURCE.o, and several may be joined by ";". One
# whose source is not under ORDER_FILE's folder, such as generated code, is left out. Inline code
# leaves no symbol, so an #include "FOLDER/FILE" of a listed folder also counts as a use.
set -euo pipefail
order=$1
root=$(dirname "$order")
shift
IFS=';' read -ra objects <<<"$(IFS=';' && echo "$*")"

# Lines of "KIND<tab>SOURCE<tab>NAME".
list_facts() {
    local object source
    for object in "${objects[@]}"; do
        source=${object##*.dir/}
        source=${source#./}
        source=${source%.o}
        [[ -f $root/$source ]] || continue
        printf 'source\t%s\n' "$source"
        "${NM:-nm}" -gP "$object" |
            SOURCE=$source awk '{ print ($2 ~ /^[Uvw]$/ ? "uses" : "defines") "\t" ENVIRON["SOURCE"] "\t" $1 }'
    done
    (cd "$root" && find . -name '*.[ch]' -exec awk -F '"' \
        '/^#include "/ { print "includes\t" substr(FILENAME, 3) "\t" $2 }' {} +)
}

list_facts | awk -F '\t' -f "$(dirname "$0")/order.awk" "$order" -
