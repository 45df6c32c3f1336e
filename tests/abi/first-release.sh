#!/bin/bash
# The record of 1.0.0 is the one that was released, whatever released.txt and tools/abi say.
set -euo pipefail
cd -- "$CHECKOUT/tests/abi/vendor/1.0.0"
sha256sum --check <<<"205a817d04c817c9f3c221e2a7278d1a0808276692dc84e2392f2d7d8fce55fb  SHA256SUMS"
sha256sum --check --quiet SHA256SUMS
