# shellcheck shell=bash
# Compares libraries and headers with a record. tools/abi and the tests source this file. Each
# function writes into the working directory, and says what is wrong before it fails.
abi_folder=$(cd -- "$(dirname -- "${BASH_SOURCE[0]}")" && pwd)

refuse() {
    printf '%s\n' "$@" >&2
    return 1
}

# describe BINARY [OPTION OF abidw]...: libabigail's description of the exports and the types that
# they reach, with no path in it.
describe() {
    abidw --exported-interfaces-only --drop-undefined-syms --no-architecture --no-corpus-path \
        --no-comp-dir-path --no-show-locs --no-elf-needed --no-parameter-names \
        --no-write-default-sizes --type-id-style hash "${@:2}" "$1" >whole.abi ||
        refuse "abidw cannot read $1" || return
    awk -f "$abi_folder/shorten.awk" whole.abi
}

# describe_library LIBRARY INCLUDE. Without debug information abidiff sees only the names of
# symbols, and would pass any change to a type.
describe_library() {
    local bare
    describe "$1" --headers-dir "$2/tenon" --drop-private-types >library.abi || return
    bare=$(comm -23 <(sed -n "s/^<elf-symbol name='\(tenon_[^']*\)'.*/\1/p" library.abi | sort -u) \
        <(sed -n "s/^<function-decl .*elf-symbol-id='\([^'@]*\).*/\1/p" library.abi | sort -u))
    [[ ! $bare ]] ||
        refuse "$1 has no debug information for $(head -n 3 <<<"$bare" | xargs): build it with -g" ||
        return
    grep -q '^<function-decl ' library.abi || refuse "$1 exports none of Tenon's functions" || return
    cat library.abi
}

# compare GROWING OLD NEW [OPTION OF abidiff]...
compare() {
    awk -f "$abi_folder/additions.awk" pass=1 "$1" pass=2 "$2" pass=3 "$2" >old.trimmed.abi &&
        awk -f "$abi_folder/additions.awk" pass=1 "$1" pass=2 "$2" pass=3 "$3" >new.trimmed.abi &&
        abidiff --no-default-suppression --no-added-syms "${@:4}" old.trimmed.abi new.trimmed.abi
}

# compare_library RECORD BASELINE LIBRARY INCLUDE
compare_library() {
    describe_library "$3" "$4" >new.abi || return
    compare "$1/growing.txt" "$2" new.abi || refuse "$3 breaks the ABI that $2 records"
}

# The headers that a host program can include, and those of kernels that the core shares.
# MPI_INCLUDES holds the folders of <mpi.h>, with colons between; without any, tenon/mpi.h is left out.
list_host_headers() {
    (cd -- "$1" && printf '#include <%s>\n' tenon/*.h tenon/backend/*.h tenon/dialect/share.h \
        tenon/kernel/copy_plan.h) | if [[ ${MPI_INCLUDES-} ]]; then cat; else grep -v tenon/mpi.h; fi
}

compile_host() {
    local folders
    IFS=: read -ra folders <<<"${MPI_INCLUDES-}"
    "${CC:-cc}" -std=c11 -D_GNU_SOURCE "${folders[@]/#/-isystem}" "$@"
}

# The macros that name functions which a backend must then define, as INCLUDE expands them.
list_required_slots() {
    printf '%s\n' '#include <tenon/backend/slots.h>' '#include <tenon/backend/graph.h>' \
        '#undef TENON_TABLE' '#define TENON_TABLE(...)' 'requires: TENON_BACKEND_SLOTS() TENON_GRAPH_TABLE' |
        compile_host "-I$1" -E -P -x c - | sed -n 's/^requires://p' | tr -c 'a-z_' '\n' | grep '[a-z]' |
        sed 's/^/a backend must define /'
}

# probe RECORD INCLUDE NAME: writes NAME.abi and NAME.constants.
probe() {
    compile_host -g -w -I. "-I$2" -fvisibility=hidden -rdynamic -x c "$1/source/probe.c.in" -o probe ||
        refuse "$2 lacks something that $1 declares" || return
    describe probe >"$3.abi" && { ./probe && list_required_slots "$2"; } | sort >"$3.constants"
}

# prepare_probe RECORD. Both sides meet one compiler and one MPI, so neither makes a difference.
prepare_probe() {
    list_host_headers "$1/include" >probe-headers.h &&
        compile_host "-I$1/include" -E -dD -x c probe-headers.h -o recorded.i &&
        awk -f "$abi_folder/probe.awk" recorded.i >probe-body.h &&
        probe "$1" "$1/include" recorded
}

# compare_headers RECORD INCLUDE, after prepare_probe. A renamed member is harmless to a binary, but
# not to a source.
compare_headers() {
    local is_same=1
    probe "$1" "$2" current || return
    compare "$1/growing.txt" recorded.abi current.abi --harmless || is_same=
    diff recorded.constants current.constants || is_same=
    [[ $is_same ]] || refuse "$2 breaks the interface that $1 records"
}

# list_exports LIBRARY: a line "NODE FUNCTION" for each export. One without a version has the node "none".
list_exports() {
    nm -D --defined-only "$1" | awk '$3 ~ /^tenon_/ {
        print (split($3, parts, /@+/) > 1 ? parts[2] : "none"), parts[1] }' | sort
}

# list_recorded_exports BASELINE: the same, from a record's description of a library.
list_recorded_exports() {
    awk -F "'" '/^<elf-symbol name=.tenon_/ { print ($3 == " version=" ? $4 : "none"), $2 }' "$1" | sort
}

# compare_version_nodes BASELINE LIBRARY: the nodes that were recorded hold what they held, and no more.
compare_version_nodes() {
    list_recorded_exports "$1" >recorded.exports
    [[ -s recorded.exports ]] || refuse "$1 records no export" || return
    list_exports "$2" | awk 'NR == FNR { is_closed[$1]; next } $1 in is_closed || $1 == "none"' \
        recorded.exports - | diff recorded.exports - ||
        refuse "$2 changes a version node that $1 records." \
            "A new function (>) needs a later version node, and an old one (<) must keep its own."
}
