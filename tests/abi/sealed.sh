#!/bin/bash
# No file of a record was changed, added or removed, and a released record was not written again.
# shellcheck source=tests/abi/common.sh
source "$CHECKOUT/tests/abi/common.sh"

check_sums "$record"
check_releases "${record%/*}"
