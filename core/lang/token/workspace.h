/* The memory and the failures of one reading of a source. Everything that is allocated belongs to
 * the workspace, and a failure jumps out of the work, so that no step has a status to pass on or
 * anything to undo. */
#ifndef CORE_LANG_TOKEN_WORKSPACE_H
#define CORE_LANG_TOKEN_WORKSPACE_H

#include "base/text.h"
#include "lang/token/scan.h"

#include <tenon/tenon.h>

#include <setjmp.h>

enum {
    WORKSPACE_MAX_BYTES = 1 << 30
};

/* A line of the author's. */
typedef struct location {
    const char *file; /* as a string literal, with its quotes */
    uint32_t line;
} location;

typedef struct workspace {
    jmp_buf *escape;
    tenon_status status;
    bool is_past_limit; /* the failure is one that no caller may overlook */
    location latest;    /* how far the reading has come, for a failure that has no token */
    text *warnings;     /* or null to drop them */
    text *scratch;

    struct arena_block *blocks;
    size_t allocated_bytes;
    struct owned_text *texts;

    struct word **buckets; /* of word.h */
    size_t bucket_count, word_count;
} workspace;

typedef void workspace_work(workspace *space, void *context);

/* Runs the work in a new workspace, which is freed afterwards. */
tenon_status workspace_run(workspace_work *work, void *context);

/* False if the work finds a fault in the source, whose message then stays with the thread. A passed
 * limit or a lack of memory still fails the whole run. */
bool workspace_try(workspace *space, workspace_work *work, void *context);

/* The memory is zeroed. */
void *workspace_allocate(workspace *space, size_t bytes);
#define WORKSPACE_NEW(space, type) ((type *)workspace_allocate(space, sizeof(type)))

/* Gives an array of `count` elements, which only this function allocates, with room for one more.
 */
void *workspace_grow(workspace *space, void *array, size_t count, size_t element_bytes);

/* A new empty text. The run fails at its end if any such text ran out of memory. */
text *workspace_text(workspace *space);

/* Empties a text into a string that lasts. */
const char *workspace_keep(workspace *space, text *from);

const char *workspace_format(workspace *space, const char *format, ...)
    __attribute__((format(printf, 2, 3)));

/* Fails with the thread's message as it is. */
_Noreturn void workspace_escape(workspace *space, tenon_status status);

/* These fail with TENON_ERROR_COMPILE, as "file:line: error: ...". */
_Noreturn void workspace_fail(workspace *space, location at, const char *format, ...)
    __attribute__((format(printf, 3, 4)));
#define WORKSPACE_FAIL_LIMIT(space, ...) \
    ((space)->is_past_limit = true, workspace_fail(space, __VA_ARGS__))

/* Adds "file:line: warning: ..." to the warnings, unless that is there already. */
void workspace_warn(workspace *space, location at, const char *format, ...)
    __attribute__((format(printf, 3, 4)));

/* "line 7", or "other.h:7" if `at` is in another file than `from`. */
const char *location_name(workspace *space, location at, location from);

#endif
