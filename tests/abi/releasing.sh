#!/bin/bash
# tools/abi keeps a released record final, in a copy of the checkout that has no git repository.
# shellcheck source=tests/abi/common.sh
source "$CHECKOUT/tests/abi/common.sh"

version=$(basename "$record")
copy=tests/abi/vendor/$version

# restore VERSION: a fresh copy, whose tenon.h has that version.
restore() {
    rm -rf tools tests include
    mkdir -p tools tests/abi/vendor include/tenon build
    cp "$CHECKOUT/tools/abi" tools
    cp "$CHECKOUT"/tests/abi/*.sh tests/abi
    grep "^$version " "$CHECKOUT/tests/abi/released.txt" >tests/abi/released.txt
    cp -r "$record" "$copy"
    set_version "$1"
}

set_version() {
    local parts
    IFS=. read -ra parts <<<"$1"
    printf '#define TENON_VERSION_%s %s\n' MAJOR "${parts[0]}" MINOR "${parts[1]}" PATCH "${parts[2]}" \
        >include/tenon/tenon.h
}

write_sums() {
    list_sums "$1" >sums
    mv sums "$1/SHA256SUMS"
}

# Both the tool and the test refuse the copy as it is.
is_caught() {
    fails tools/abi check build
    says "$@"
    fails env "CHECKOUT=$PWD" bash tests/abi/sealed.sh "$PWD/$copy"
    restore "$version"
}

restore "$version"
succeeds env "CHECKOUT=$PWD" bash tests/abi/sealed.sh "$PWD/$copy"
for verb in record 'record --replace' release; do
    # shellcheck disable=SC2086 # a verb and its option
    fails tools/abi $verb
    says "$version is released, so its record is final"
done
succeeds diff -r "$record" "$copy"

rm -r "$copy"
fails tools/abi record
says 'its record is final'
is_caught "holds no record of $version"

echo tenon_buffer >>"$copy/growing.txt"
is_caught 'was edited'

ln -s tenon.h "$copy/include/tenon/other.h"
is_caught 'was edited'

echo tenon_buffer >>"$copy/growing.txt"
write_sums "$copy"
fails env "CHECKOUT=$PWD" bash tests/abi/first-release.sh
is_caught 'is not the record that was released'

: >tests/abi/released.txt
fails tools/abi record --replace
says 'has lost the first release'
is_caught 'has lost the first release'

# A later version's record may be replaced on request, until it is released.
restore 1.99.0
fails tools/abi release
says '1.99.0 has no record'
cp -r "$copy" tests/abi/vendor/1.99.0
fails tools/abi record
says '1.99.0 is recorded already' --replace
succeeds tools/abi release
fails tools/abi record --replace
says '1.99.0 is released, so its record is final'
