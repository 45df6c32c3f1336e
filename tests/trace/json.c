#include "json.h"

#include <string.h>

/* Each function gives the end of what it reads, or null. */

static const char *space(const char *at)
{
    return at ? at + strspn(at, " \t\r\n") : NULL;
}

static const char *string(const char *at)
{
    if (*at++ != '"')
        return NULL;
    for (; *at != '"'; ++at) {
        if ((unsigned char)*at < ' ')
            return NULL;
        if (*at != '\\')
            continue;
        if (*++at == 'u' ? strspn(at + 1, "0123456789abcdefABCDEF") < 4
                         : !*at || !strchr("\"\\/bfnrt", *at))
            return NULL;
    }
    return at + 1;
}

static const char *digits(const char *at)
{
    const size_t count = strspn(at, "0123456789");
    return count ? at + count : NULL;
}

static const char *number(const char *at)
{
    at += *at == '-';
    at = *at == '0' ? at + 1 : digits(at);
    return at && *at == '.' ? digits(at + 1) : at;
}

static const char *value(const char *at)
{
    at = space(at);
    if (*at != '{' && *at != '[')
        return space(*at == '"' ? string(at) : number(at));
    const char close = *at == '{' ? '}' : ']';
    if (*space(at + 1) == close)
        return space(space(at + 1) + 1);
    do {
        if (close == '}' && (!(at = space(string(space(at + 1)))) || *at != ':'))
            return NULL;
        at = value(at + 1);
    } while (at && *at == ',');
    return at && *at == close ? space(at + 1) : NULL;
}

bool json_is_valid(const char *text)
{
    const char *end = value(text);
    return end && !*end;
}
