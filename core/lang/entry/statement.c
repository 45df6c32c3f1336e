#include "lang/entry/statement.h"

lexemes bracket_contents(lexeme *open)
{
    lexemes inside = {open + 1, open + 1};
    while (inside.end->depth > open->depth)
        ++inside.end;
    return inside;
}

lexeme *bracket_round(lexeme *inside)
{
    lexeme *open = inside;
    while (open->depth >= inside->depth && inside->depth > 0)
        --open;
    return open;
}

lexemes list_take(lexemes *rest)
{
    lexemes item = {rest->first, rest->first};
    while (item.end < rest->end &&
           !(item.end->depth == item.first->depth && lexeme_is(item.end, ",")))
        ++item.end;
    rest->first = item.end < rest->end ? item.end + 1 : rest->end;
    return item;
}

bool function_next(lexemes *rest, function *found)
{
    found->name = NULL;
    lexeme *last = NULL;
    for (; rest->first < rest->end; ++rest->first) {
        lexeme *it = rest->first;
        if (it->depth > 0 || lexeme_is_directive(it))
            continue;
        if (lexeme_is(it, "{") && found->name && lexeme_is(last, ")")) {
            found->body = bracket_contents(it);
            rest->first = found->body.end + 1;
            return true;
        }
        if (lexeme_is(it, ";") || lexeme_is(it, "}"))
            found->name = NULL;
        else if (lexeme_is(it, "(") && last && lexeme_is_name(last) &&
                 !lexeme_is(last, "__attribute__"))
            found->name = last;
        last = it;
    }
    return false;
}

void statement_skip_labels(lexemes *rest)
{
    while (rest->first < rest->end) {
        lexeme *it = rest->first;
        if (lexeme_is_directive(it)) {
            ++rest->first;
        } else if (lexeme_is(it, "case") ||
                   (lexeme_is_name(it) && lexeme_is(it + 1, ":") && !lexeme_is(it + 2, ":"))) {
            lexeme *colon = lexeme_seek(it, it->depth, ":");
            rest->first = colon < rest->end ? colon + 1 : rest->end;
        } else {
            return;
        }
    }
}

lexemes statement_take_simple(lexemes *rest)
{
    lexeme *const first = rest->first;
    while (rest->first < rest->end) {
        const lexeme *last = rest->first++;
        if (last->depth == first->depth && lexeme_is(last, ";"))
            break;
    }
    return (lexemes){first, rest->first};
}
