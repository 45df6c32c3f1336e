# usage: awk -f additions.awk pass=1 GROWING pass=2 OLD pass=3 DESCRIPTION
#
# Prints a description without the additions that are allowed, so that all that abidiff then finds
# is a break. Its own suppression of appended members would hide other changes to the same struct.
# Dropped are:
#   - enumerators that OLD lacks;
#   - new members after the last recorded one, in a struct that GROWING names;
#   - members named "reserved", and new members in their place.
function attribute(name,    found) {
    if (!match($0, " " name "='[^']*'"))
        return ""
    found = substr($0, RSTART, RLENGTH - 1)
    return substr(found, index(found, "'") + 1)
}

function end_reserve(offset) {
    if (type in reserve_from && !(type in reserve_to))
        reserve_to[type] = offset
}

pass == 1 { grows[$1]; next }

/^<class-decl / && !/\/>$/ { type = attribute("name") }
/^<data-member / { member = attribute("name"); offset = attribute("layout-offset-in-bits") + 0 }

pass == 2 && /^<class-decl / && type != "" && !(type in size) { size[type] = attribute("size-in-bits") + 0 }
pass == 2 && /^<data-member / && type != "" {
    known[type, member]
    last[type] = offset
    if (member == "reserved")
        reserve_from[type] = offset
    else
        end_reserve(offset)
}
pass == 2 && /^<\/class-decl>/ { end_reserve(size[type]) }
pass == 2 && /^<enumerator / { known[attribute("name")] }

/^<\/class-decl>/ { type = "" }
pass == 2 { next }

/^<enumerator / && !(attribute("name") in known) { next }
/^<class-decl / && type in grows && type in size && attribute("size-in-bits") + 0 > size[type] {
    sub(/size-in-bits='[0-9]*'/, "size-in-bits='" size[type] "'")
}
/^<data-member / && type in size && (member == "reserved" || !((type, member) in known)) {
    if (type in grows && offset > last[type])
        next
    if (type in reserve_from && offset >= reserve_from[type] && offset < reserve_to[type])
        next
}
{ print }
