#!/bin/bash
# Today's headers keep every type, signature and constant of a record.
# shellcheck source=tests/abi/common.sh
source "$CHECKOUT/tests/abi/common.sh"
needs_abidiff

prepare_probe "$record"
compare_headers "$record" "$CHECKOUT/include"
