#include "lang/preprocessor/state.h"

#include "base/error.h"
#include "lang/entry/literal.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    BLOCK_BYTES = 1 << 18
};

struct arena_block {
    struct arena_block *earlier;
    size_t left;
    _Alignas(max_align_t) char bytes[];
};

static _Noreturn void escape(preprocessor *self, tenon_status status)
{
    self->status = status;
    longjmp(self->escape, 1);
}

void *state_allocate(preprocessor *self, size_t bytes)
{
    bytes = (bytes / sizeof(void *) + 1) * sizeof(void *);
    if (!self->blocks || self->blocks->left < bytes) {
        const size_t size = bytes > BLOCK_BYTES ? bytes : BLOCK_BYTES;
        self->allocated_bytes += size;
        if (self->allocated_bytes > PREPROCESSOR_MAX_BYTES)
            state_fail(self, self->written, "after this, the macros expand to more than %d MiB",
                       PREPROCESSOR_MAX_BYTES >> 20);
        struct arena_block *block = malloc(sizeof *block + size);
        if (!block)
            escape(self, FAIL_NO_MEMORY());
        block->earlier = self->blocks;
        block->left = size;
        self->blocks = block;
    }
    self->blocks->left -= bytes;
    return memset(self->blocks->bytes + self->blocks->left, 0, bytes);
}

span state_keep_scratch(preprocessor *self)
{
    if (self->scratch.failed)
        escape(self, FAIL_NO_MEMORY());
    const size_t length = self->scratch.length;
    self->scratch.length = 0;
    return (span){memcpy(state_allocate(self, length + 1), text_string(&self->scratch), length),
                  length};
}

void state_fail(preprocessor *self, place at, const char *format, ...)
{
    char problem[2048];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(problem, sizeof problem, format, arguments);
    va_end(arguments);
    text file = {0};
    literal_read(&at.file, &file);
    tenon_error_set("%s:%u: error: %s", text_string(&file), at.line, problem);
    text_release(&file);
    escape(self, TENON_ERROR_COMPILE);
}

void state_descend(preprocessor *self, place at)
{
    if (++self->depth > PREPROCESSOR_MAX_DEPTH)
        state_fail(self, at, "this is nested more than %d deep", PREPROCESSOR_MAX_DEPTH);
}

void state_release(preprocessor *self)
{
    for (struct arena_block *block = self->blocks, *earlier; block; block = earlier) {
        earlier = block->earlier;
        free(block);
    }
    text_release(&self->scratch);
}
