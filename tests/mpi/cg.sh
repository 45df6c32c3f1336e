#!/bin/bash
# cg.sh LAUNCHER EXAMPLE. The example checks its own solution. Of three ranks, one has two planes
# that need no ghosts, and the others one.
set -euo pipefail
alone=$("$1" -n 1 "$2" 10)
shared=$("$1" -n 3 "$2" 10)
printf '%s\n' "$alone" "$shared"
[[ $alone == *Hermitian* && $alone == "$shared" ]]
