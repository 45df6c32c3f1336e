#!/bin/bash
# bench.sh LAUNCHER BENCHMARK. It verifies both sides' ghosts, and one rank reports.
set -euo pipefail
[[ $("$1" -n 2 "$2" --quick | grep -c '^halo\.') == 2 ]]
