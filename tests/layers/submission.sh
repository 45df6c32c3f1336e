#!/bin/bash
# Only core/submit uses the backend slots that enqueue work, as submit/submit.h promises.
# usage: submission.sh CORE_FOLDER
set -euo pipefail
cd "$1"
slots='(backend|extension)->(launch|upload|download|copy|replay|event_record|event_wait)\b'

# The pattern must find all seven where they belong, or finding none elsewhere would prove nothing.
found=$(grep -rhoE "$slots" submit | sort -u | wc -l)
if [[ $found != 7 ]]; then
    echo "core/submit uses $found of the 7 slots"
    exit 1
fi
if grep -rnE "$slots" --include='*.[ch]' --exclude-dir=submit --exclude-dir=loader . |
    grep -v '^./stream/timeline.c:.*event_record'; then
    echo "these go round submit_command"
    exit 1
fi
