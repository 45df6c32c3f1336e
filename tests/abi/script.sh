#!/bin/bash
# tools/abi, in a checkout whose only record is that of a small library.
# usage: script.sh RECORD LIBTENON
# shellcheck source=tests/abi/common.sh
source "$CHECKOUT/tests/abi/common.sh"
needs_abidiff

version=$(basename "$record")
mkdir -p tools "tests/abi/vendor/$version" build/lib
cp "$CHECKOUT/tools/abi" tools
cp "$CHECKOUT"/tests/abi/*.{sh,awk} tests/abi
cp "$record/growing.txt" "tests/abi/vendor/$version"

restore() {
    rm -rf include
    cp -r "$record/include" "$CHECKOUT/tests/abi/fake_library.c" .
}

make_library() {
    succeeds "$CC" -Iinclude -fPIC -shared -fvisibility=hidden "$@" fake_library.c \
        -o build/lib/libtenon.so
}

breaks() {
    make_library -g
    fails tools/abi check build
    says "$@" 'breaks the ABI'
    restore
}

cp "$CHECKOUT/tests/abi/released.txt" tests/abi
fails tools/abi check build
says 'holds no record'

restore
make_library -g
describe_library build/lib/libtenon.so include >"tests/abi/vendor/$version/libtenon.abi"
list_sums "tests/abi/vendor/$version" >sums
mv sums "tests/abi/vendor/$version/SHA256SUMS"
echo "$version $(seal_of "tests/abi/vendor/$version")" >tests/abi/released.txt

# Additions pass, at another level of optimisation, and from the other compiler if it is here.
edit include/tenon/tenon.h 's/^\} tenon_device_info;/uint64_t later; &/'
edit include/tenon/tenon.h 's/TENON_STATUS_LIMIT_ =/TENON_ERROR_LATER = 99, &/'
echo 'TENON_API int tenon_later(void) { return 1; }' >>fake_library.c
for compiler in "$CC" $(command -v gcc clang); do
    CC=$compiler make_library -g -O2
    succeeds tools/abi check build
    says "keeps the ABI of $version"
done
restore

edit fake_library.c 's/tenon_version/hidden_version/'
breaks '1 Removed' tenon_version

edit fake_library.c 's/\(tenon_type type\)/(uint64_t type)/'
edit include/tenon/tenon.h 's/(tenon_type_size\()tenon_type/\1uint64_t/'
breaks tenon_type_size 'parameter 1'

edit include/tenon/tenon.h 's/(TENON_ERROR_IO =) 16/\1 99/'
breaks TENON_ERROR_IO "'99'"

edit include/tenon/tenon.h 's/uint32_t index;/uint32_t kind;/; t; s/uint32_t kind; ( *\/\* TENON_DEVICE)/uint32_t index; \1/'
edit include/tenon/tenon.h 's/^\} tenon_device_info;/uint64_t later; &/'
breaks tenon_device_info 'offset changed'

# With no debug information, or too little, nothing may pass.
make_library
fails tools/abi check build
says 'has no debug information' tenon_device_describe
make_library -g1
fails tools/abi check build
succeeds objcopy --strip-debug "$2" build/lib/libtenon.so
fails tools/abi check build
says 'has no debug information'
rm build/lib/libtenon.so
fails tools/abi check build
says 'was not built'
