#!/bin/bash
# The manual against the tree: its C is code that is compiled, its links lead somewhere, and it names
# every variable and status.
set -euo pipefail
cd -- "$1"
failed=0 excerpts=0

fail() {
    echo "$*"
    failed=1
}

squeeze() {
    tr -d '\\ \t\n'
}

compiled=$(find docs/examples include plugins -type f \( -name '*.[ch]' -o -name '*.cu' -o -name '*.f90' \) \
    -exec cat {} + | squeeze)

while IFS= read -r page; do
    while IFS= read -r -d '' excerpt; do
        excerpts=$((excerpts + 1))
        grep -qF -- "$(squeeze <<<"$excerpt")" <<<"$compiled" ||
            fail "$page shows code that is in no compiled file:"$'\n'"$excerpt"
    done < <(awk '/^```/ { if (inside) printf "%c", 0; inside = /^```(c|cpp|cuda|fortran)$/; next } inside' "$page")

    while IFS='#' read -r file anchor; do
        target=$(dirname "$page")/${file:-$(basename "$page")}
        if [[ ! -e $target ]]; then
            fail "$page links to $file, which does not exist"
        elif [[ $anchor && $target == *.md ]]; then
            headings=$(sed -n 's/^#\+ //p' "$target" | tr 'A-Z ' 'a-z-' | tr -cd 'a-z0-9_\n-')
            grep -qx -- "$anchor" <<<"$headings" || fail "$page links to $file#$anchor, which is no heading"
        fi
    done < <(grep -o '\]([^): ]*)' "$page" | sed 's/^](//; s/)$//')

    [[ $page == README.md || $page == docs/examples/* ]] || grep -qF "($page)" README.md ||
        fail "README.md does not list $page"
done < <(find README.md docs -name '*.md')

while read -r name; do
    grep -q "$name" docs/environment.md || fail "docs/environment.md lacks $name"
done < <(grep -o '{"TENON_[A-Z_]*' core/base/environment.c | tr -d '{"')
while read -r name; do
    grep -q "$name" docs/errors.md || fail "docs/errors.md lacks $name"
done < <(grep -o 'TENON_ERROR_[A-Z_]* =' include/tenon/tenon.h | tr -d ' =')

[[ $excerpts -gt 10 ]] || fail "only $excerpts excerpts were found"
exit $failed
