# Reads an order of layers and then the facts that check.sh lists, and prints each breach.

function folder_of(path) {
    return sub(/\/[^\/]*$/, "", path) ? path : "."
}

function entry_of(path) {
    return path in level ? path : folder_of(path)
}

function complain(message) {
    print message
    ++breaches
}

function check_use(user, verb, name, provider,    from, to) {
    from = entry_of(user)
    to = entry_of(provider)
    if (from == to || !(from in level) || !(to in level))
        return
    ++crossings
    if (level[to] >= level[from])
        complain(user " " verb " " name ", but " to " is not below " from)
}

NR == FNR {
    order = FILENAME
    sub(/#.*/, "")
    for (i = split($0, entries, " "); i > 0; --i) {
        if (entries[i] in level)
            complain(entries[i] " is listed twice in " order)
        level[entries[i]] = FNR
    }
    next
}

$1 == "source" {
    ++sources
    has_source[entry_of($2)] = 1
    if (!(entry_of($2) in level))
        complain($2 " is in no layer: add it or its folder to " order)
}
$1 == "defines" { definer[$3] = $2 }
$1 == "uses" { user_of[++uses] = $2; symbol_of[uses] = $3 }
$1 == "includes" && $3 ~ /\// { check_use($2, "includes", $3, $3) }

END {
    for (i = 1; i <= uses; ++i) {
        symbol = symbol_of[i]
        if (symbol in definer)
            check_use(user_of[i], "uses", symbol " of " definer[symbol], definer[symbol])
    }
    for (entry in level) {
        if (!(entry in has_source))
            complain(entry " is listed in " order ", and has no compiled source")
    }
    if (!sources)
        complain("none of the objects has its source beside " order)
    printf "%d sources, %d uses between layers, %d breaches\n", sources, crossings, breaches
    exit breaches > 0
}
