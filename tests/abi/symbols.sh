#!/bin/bash
# A library keeps a record's exports in their version nodes, and has each later export in a later node.
# usage: symbols.sh RECORD NAME LIBRARY VERSION_SCRIPT
# shellcheck source=tests/abi/common.sh
source "$CHECKOUT/tests/abi/common.sh"
baseline=$record/$2.abi

compare_version_nodes "$baseline" "$3"

# The check itself, on libraries of empty functions that are linked with the same version script.
# link_stubs SCRIPT FUNCTION...
link_stubs() {
    printf 'void %s(void) {}\n' "${@:2}" >stubs.c
    succeeds "$CC" -shared -fPIC stubs.c -o stubs.so -Xlinker "--version-script=$1"
}
mapfile -t functions < <(list_exports "$3" | cut -d ' ' -f 2)
read -r node first < <(list_recorded_exports "$baseline")

{ cat "$4" && echo 'TENON_99 { global: tenon_later; };'; } >later.map
link_stubs later.map "${functions[@]}" tenon_later
succeeds compare_version_nodes "$baseline" stubs.so

# In the record's own node. Where that is "none", the function is simply not listed.
sed "s/^\( *\)$first;/& tenon_later;/" "$4" >same.map
link_stubs same.map "${functions[@]}" tenon_later
fails compare_version_nodes "$baseline" stubs.so
says "> $node tenon_later" 'needs a later version node'

# A recorded function that moves to another node.
{ sed "/^ *$first;/d" "$4" && echo "TENON_99 { global: $first; };"; } >moved.map
link_stubs moved.map "${functions[@]}"
fails compare_version_nodes "$baseline" stubs.so
says "< $node $first"
