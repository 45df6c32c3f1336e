#include "lang/token/workspace.h"

#include "base/error.h"
#include "lang/token/literal.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    BLOCK_BYTES = 1 << 16,
    FIRST_CAPACITY = 16,
    MAX_WARNING_BYTES = 1 << 14
};

struct arena_block {
    struct arena_block *earlier;
    size_t left;
    _Alignas(max_align_t) char bytes[];
};

struct owned_text {
    struct owned_text *earlier;
    text contents;
};

/* ---- Failing ---- */

void workspace_escape(workspace *space, tenon_status status)
{
    space->status = status;
    longjmp(*space->escape, 1);
}

static void add_location(text *to, location at)
{
    span file = span_of(at.file);
    literal_read(&file, to);
    text_add(to, ":%u", at.line);
}

static void add_message(text *to, location at, const char *kind, const char *format,
                        va_list arguments)
{
    char problem[2048];
    vsnprintf(problem, sizeof problem, format, arguments);
    add_location(to, at);
    text_add(to, ": %s: %s", kind, problem);
}

void workspace_fail(workspace *space, location at, const char *format, ...)
{
    text message = {0};
    va_list arguments;
    va_start(arguments, format);
    add_message(&message, at, "error", format, arguments);
    va_end(arguments);
    const tenon_status status =
        message.failed ? FAIL_NO_MEMORY() : TENON_FAIL(TENON_ERROR_COMPILE, "%s", message.data);
    text_release(&message);
    workspace_escape(space, status);
}

void workspace_warn(workspace *space, location at, const char *format, ...)
{
    if (!space->warnings || space->warnings->length > MAX_WARNING_BYTES)
        return;
    text message = {0};
    va_list arguments;
    va_start(arguments, format);
    add_message(&message, at, "warning", format, arguments);
    va_end(arguments);
    if (!strstr(text_string(space->warnings), text_string(&message)))
        text_add(space->warnings, "%s\n", message.data);
    text_release(&message);
}

const char *location_name(workspace *space, location at, location from)
{
    if (strcmp(at.file, from.file) == 0)
        return workspace_format(space, "line %u", at.line);
    text *name = workspace_text(space);
    add_location(name, at);
    return workspace_keep(space, name);
}

/* ---- Memory ---- */

static void add_block(workspace *space, size_t bytes)
{
    space->allocated_bytes += bytes;
    if (space->allocated_bytes > WORKSPACE_MAX_BYTES)
        WORKSPACE_FAIL_LIMIT(space, space->latest,
                             "by here, the source and its macros expand to more than the limit of "
                             "%d MiB of the front end's memory",
                             WORKSPACE_MAX_BYTES >> 20);
    struct arena_block *block = malloc(sizeof *block + bytes);
    if (!block)
        workspace_escape(space, FAIL_NO_MEMORY());
    block->earlier = space->blocks;
    block->left = bytes;
    space->blocks = block;
}

void *workspace_allocate(workspace *space, size_t bytes)
{
    bytes = (bytes + sizeof(void *) - 1) / sizeof(void *) * sizeof(void *);
    if (!space->blocks || space->blocks->left < bytes)
        add_block(space, bytes > BLOCK_BYTES ? bytes : BLOCK_BYTES);
    space->blocks->left -= bytes;
    return memset(space->blocks->bytes + space->blocks->left, 0, bytes);
}

/* The capacity stands before the first element. */
void *workspace_grow(workspace *space, void *array, size_t count, size_t element_bytes)
{
    if (array && count < ((size_t *)array)[-1])
        return array;
    const size_t capacity = count > 0 ? 2 * count : FIRST_CAPACITY;
    size_t *grown = workspace_allocate(space, sizeof *grown + capacity * element_bytes);
    *grown++ = capacity;
    return array ? memcpy(grown, array, count * element_bytes) : grown;
}

text *workspace_text(workspace *space)
{
    struct owned_text *made = WORKSPACE_NEW(space, struct owned_text);
    made->earlier = space->texts;
    space->texts = made;
    return &made->contents;
}

const char *workspace_keep(workspace *space, text *from)
{
    if (from->failed)
        workspace_escape(space, FAIL_NO_MEMORY());
    const char *kept =
        memcpy(workspace_allocate(space, from->length + 1), text_string(from), from->length);
    from->length = 0;
    return kept;
}

const char *workspace_format(workspace *space, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const size_t size = (size_t)vsnprintf(NULL, 0, format, arguments) + 1;
    va_end(arguments);
    char *made = workspace_allocate(space, size);
    va_start(arguments, format);
    vsnprintf(made, size, format, arguments);
    va_end(arguments);
    return made;
}

/* ---- Running ---- */

static bool completes(workspace *space, workspace_work *work, void *context)
{
    jmp_buf escape;
    jmp_buf *const outer = space->escape;
    space->escape = &escape;
    space->status = TENON_OK;
    if (!setjmp(escape))
        work(space, context);
    space->escape = outer;
    return space->status == TENON_OK;
}

bool workspace_try(workspace *space, workspace_work *work, void *context)
{
    if (completes(space, work, context))
        return true;
    if (space->is_past_limit || space->status != TENON_ERROR_COMPILE)
        workspace_escape(space, space->status);
    space->status = TENON_OK;
    space->scratch->length = 0;
    return false;
}

tenon_status workspace_run(workspace_work *work, void *context)
{
    struct owned_text scratch = {0};
    workspace space = {
        .latest = {"\"source\"", 1}, .scratch = &scratch.contents, .texts = &scratch};
    (void)completes(&space, work, context);
    for (struct owned_text *each = space.texts; each; each = each->earlier) {
        if (each->contents.failed)
            space.status = FAIL_NO_MEMORY();
        text_release(&each->contents);
    }
    for (struct arena_block *block = space.blocks, *earlier; block; block = earlier) {
        earlier = block->earlier;
        free(block);
    }
    return space.status;
}
