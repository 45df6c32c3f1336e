# shellcheck shell=bash
# What the tests of this folder share. Their first argument is a record.
# shellcheck source=tests/cmake/common.sh
source "$CHECKOUT/tests/cmake/common.sh"
# shellcheck source=tests/abi/compare.sh
source "$CHECKOUT/tests/abi/compare.sh"
# shellcheck source=tests/abi/seals.sh
source "$CHECKOUT/tests/abi/seals.sh"
# shellcheck disable=SC2034 # for the scripts that source this one
record=$1

needs_abidiff() {
    command -v abidiff >/dev/null && return
    echo "skipped: abidiff is not installed"
    exit 77
}

# edit FILE SED_SCRIPT: fails if that changes nothing.
edit() {
    local before
    before=$(<"$1")
    sed -i -E "$2" "$1"
    [[ $(<"$1") != "$before" ]] || fail "$2 does not apply to $1"
}
