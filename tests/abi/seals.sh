# shellcheck shell=bash
# Keeps the records of released versions final. tools/abi and the tests source this file, after
# compare.sh. A record's SHA256SUMS covers its files, and released.txt, which lies outside the record,
# covers that list. So writing a record again, sums and all, is caught too.
# shellcheck disable=SC2154 # compare.sh sets abi_folder
releases=$abi_folder/released.txt

# What a record's SHA256SUMS holds.
list_sums() {
    (cd -- "$1" && find . ! -type d ! -path ./SHA256SUMS -print0 | LC_ALL=C sort -z | xargs -0 sha256sum)
}

# seal_of RECORD: what released.txt holds for it.
seal_of() {
    sha256sum <"$1/SHA256SUMS" | cut -d ' ' -f 1
}

# check_sums RECORD
check_sums() {
    list_sums "$1" | diff "$1/SHA256SUMS" - >&2 || refuse "$1 was edited: restore it"
}

is_released() {
    awk -v version="$1" '$1 == version { found = 1 } END { exit !found }' "$releases"
}

# check_releases RECORDS: each released version has the record that it was released with.
check_releases() {
    local version seal
    is_released 1.0.0 || refuse "$releases has lost the first release, 1.0.0: restore it" || return
    while read -r version seal; do
        [[ -e $1/$version/SHA256SUMS ]] ||
            refuse "$1 holds no record of $version, which is released: restore it" || return
        [[ $(seal_of "$1/$version") == "$seal" ]] ||
            refuse "$1/$version is not the record that was released: restore it" || return
        check_sums "$1/$version" || return
    done < <(grep '^[0-9]' "$releases")
}
