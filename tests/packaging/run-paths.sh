#!/bin/bash
# No program or library under the given folders looks for libraries in the working directory, which
# is what an empty or relative entry of its run path means.
set -euo pipefail

find "$@" -type f \( -name '*.so*' -o -perm -u+x \) -print0 |
    { LC_ALL=C xargs -0 readelf --dynamic 2>/dev/null || true; } | awk '
    /^File: / { file = substr($0, 7) }
    /\(R(UN)?PATH\)/ {
        ++seen
        sub(/^[^[]*\[/, "")
        sub(/\]$/, "")
        if ($0 !~ /^(\/|\$ORIGIN)[^:]*(:(\/|\$ORIGIN)[^:]*)*$/) {
            print file " has the run path \"" $0 "\""
            ++failures
        }
    }
    END { exit failures || !seen }'
