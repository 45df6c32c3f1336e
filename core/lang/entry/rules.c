#include "lang/entry/rules.h"

#include "base/error.h"
#include "lang/entry/placement.h"
#include "lang/entry/spaces.h"
#include "lang/entry/statement.h"

#include <stdlib.h>
#include <string.h>

/* A function whose body is "BARRIER; return IS_NATIVE;". */
#define SAMPLE "tn_dialect_sample_"

static tenon_status check_source(lexemes rest)
{
    function sample;
    do {
        if (!function_next(&rest, &sample))
            return TENON_OK;
    } while (!lexeme_is(sample.name, SAMPLE));
    lexemes barrier = statement_take_simple(&sample.body);
    if (barrier.end - barrier.first < 2)
        return TENON_FAIL(lexeme_blame(sample.name), "the dialect's tn_barrier() is empty");
    --barrier.end;
    const bool is_native = lexemes_find(sample.body, "1");
    TRY(placement_check(rest, barrier, is_native));
    return is_native ? TENON_OK : spaces_check(rest);
}

/* The compiler's own headers come before the sample, and are long, and need not be C. */
static span from_line_marker_before(const char *at, span all)
{
    while (at > all.start && !(at[-1] == '\n' && at[0] == '#' && (at[1] == ' ' || at[1] == 'l')))
        --at;
    return (span){at, all.length - (size_t)(at - all.start)};
}

tenon_status rules_check(span preprocessed)
{
    if (preprocessed.length == 0)
        return TENON_OK;
    const char *sample = memmem(preprocessed.start, preprocessed.length, SAMPLE, strlen(SAMPLE));
    if (!sample)
        return TENON_OK;
    lexemes source;
    tenon_status status = lexemes_read(from_line_marker_before(sample, preprocessed), &source);
    if (status != TENON_OK)
        return status == TENON_ERROR_COMPILE ? TENON_OK : status;
    status = check_source(source);
    free(source.first);
    return status;
}
