#!/bin/bash
# tenon-bench runs, selects and reports, and the manual's chart is that of its reports. No time is judged.
set -euo pipefail
bench=$1 root=$2
if ! command -v jq >/dev/null; then
    echo "skipped: jq is not installed"
    exit 77
fi

fail() {
    echo "$*"
    exit 1
}

chart() {
    jq -rnf "$root/tools/bench/chart.jq" "$@"
}

# refuses STATUS MESSAGE ARGUMENT...
refuses() {
    local output status=0
    output=$("$bench" "${@:3}" 2>&1) || status=$?
    [[ $status -eq $1 && $output == *"$2"* ]] || fail "${*:3} gave $status: $output"
}

report=$("$bench" --quick --json)
for suite in $("$bench" --list); do
    jq -e --arg suite "$suite" 'any(.rows[]; .name | startswith($suite))' <<<"$report" >/dev/null ||
        fail "the suite $suite has no row"
done
jq -e 'all(.rows[]; .tenon.seconds > 0 and (has("speed") == has("baseline")))' <<<"$report" >/dev/null ||
    fail "a row lacks its time or its ratio"

jq -e '[.rows[] | select(.name | test("^everyday.cache.[a-z0-9]+.f(32|64)$")) | .speed | log] as $logs
    | .rows[] | select(.name == "everyday.cache.mean")
    | .size == ($logs | length) and ((.speed | log) - ($logs | add / length) | fabs) < 0.002' <<<"$report" >/dev/null ||
    fail "everyday.cache.mean is not the geometric mean of its rows"

chosen=$("$bench" --quick --json --size 2^11 --size 4096 vec.dot.f64 | jq -c '[.rows[] | [.name, .size]]')
[[ $chosen == '[["vec.dot.f64",2048],["vec.dot.f64",4096]]' ]] || fail "the selection gave $chosen"
refuses 1 'no row of that name' --quick vec.cross
refuses 2 '--size is unknown, or its value is wrong' --size 2^x
refuses 1 'cannot write /dev/null/report.json: Not a directory' --save /dev/null/report.json
"$bench" --quick --save - pool | jq -e '.rows[0].name == "pool.allocate-free"' >/dev/null || fail "--save - printed no JSON"

# The axis is logarithmic, from 0.5 at 230 to 20 at 740, so their geometric mean lies half-way.
drawn=$(chart <<<'{"backend": "b", "device": "<&>", "compute_units": 1, "rows": [
    {"name": "r.f32", "size": 1, "speed": 3.16228, "target": 1, "met": true, "against": "a"},
    {"name": "r.f64", "size": 1, "speed": 0.1, "target": 1, "met": false, "against": "a"},
    {"name": "aimless", "size": 1, "speed": 1, "against": "a"}]}')
for part in 'cx="485" cy="56".*#0072b2' 'cx="230" cy="56".*#d55e00' 'b: &lt;&amp;&gt;,'; do
    grep -q "$part" <<<"$drawn" || fail "the chart lacks $part"
done
[[ $drawn != *aimless* ]] || fail "the chart has a row without a target"
chart "$root"/docs/performance/*.json | cmp - "$root/docs/performance/chart.svg" ||
    fail "docs/performance/chart.svg is not made from the reports beside it"
