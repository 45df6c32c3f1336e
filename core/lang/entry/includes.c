#include "lang/entry/includes.h"

#include "base/ascii.h"
#include "base/error.h"
#include "lang/token/literal.h"

#include <string.h>

typedef struct marker {
    text path;
    bool enters, returns, is_system;
} marker;

typedef struct nesting {
    size_t depth;
    size_t foreign_depth; /* of the outermost open file that is not the author's; else 0 */
    bool in_preamble;     /* in "<built-in>" or "<command-line>" */
} nesting;

/* # LINE "PATH" FLAGS */
static bool read_marker(span line, marker *read)
{
    if (!token_accept(&line, "#"))
        return false;
    const span number = token_next(&line);
    if (number.length == 0 || !ascii_is_digit(*number.start))
        return false;
    token_take_until(&line, '"');
    if (!literal_read(&line, &read->path))
        return false;
    read->enters = token_accept(&line, "1");
    read->returns = token_accept(&line, "2");
    read->is_system = token_accept(&line, "3");
    return true;
}

static bool is_under(const char *path, const char *const *folders)
{
    for (; *folders; ++folders) {
        const size_t length = strlen(*folders);
        if (strncmp(path, *folders, length) == 0 && path[length] == '/')
            return true;
    }
    return false;
}

static void follow(nesting *now, const marker *read, const char *const *foreign)
{
    const char *path = text_string(&read->path);
    if (read->enters) {
        ++now->depth;
        if (!now->foreign_depth && (now->in_preamble || read->is_system || is_under(path, foreign)))
            now->foreign_depth = now->depth;
    }
    if (read->returns && now->depth > 0 && now->foreign_depth == now->depth--)
        now->foreign_depth = 0;
    now->in_preamble = *path == '<';
}

tenon_status includes_walk(span preprocessed, const char *const *foreign, includes_visit *visit,
                           void *context)
{
    nesting now = {0};
    tenon_status status = TENON_OK;
    for (span rest = preprocessed; rest.length > 0 && status == TENON_OK;) {
        marker read = {0};
        if (read_marker(span_take_line(&rest), &read))
            follow(&now, &read, foreign);
        if (read.path.failed)
            status = FAIL_NO_MEMORY();
        else if (read.enters && !now.in_preamble)
            status = visit(context, text_string(&read.path), now.foreign_depth == 0);
        text_release(&read.path);
    }
    return status;
}
