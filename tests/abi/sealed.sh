#!/bin/bash
# No file of a record was changed, added or removed.
# shellcheck source=tests/abi/common.sh
source "$CHECKOUT/tests/abi/common.sh"

list_sums "$record" | diff "$record/SHA256SUMS" - || refuse "$record was edited: restore it"
