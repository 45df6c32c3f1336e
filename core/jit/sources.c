#include "jit/sources.h"

#include "base/error.h"
#include "base/file.h"
#include "jit/directives.h"
#include "jit/search.h"
#include "lang/entry/literal.h"

#define BYTE_ORDER_MARK "\xef\xbb\xbf"

/* Compilers differ in what they forgive, so all get one form: no byte order mark, and each line
 * ending in a bare newline. The empty last line keeps a backslash from joining what follows. */
static void normalise(text *contents)
{
    char *to = contents->data;
    const char *from = contents->data;
    if (strncmp(from, BYTE_ORDER_MARK, strlen(BYTE_ORDER_MARK)) == 0)
        from += strlen(BYTE_ORDER_MARK);
    while (*from) {
        const size_t run = strcspn(from, "\r");
        to = (char *)memmove(to, from, run) + run;
        from += run;
        const size_t returns = strspn(from, "\r");
        from += returns;
        if (*from != '\n')
            to = (char *)memset(to, '\n', returns) + returns;
    }
    contents->length = (size_t)(to - contents->data);
    text_add(contents, "%s", contents->length > 0 && to[-1] == '\n' ? "\n" : "\n\n");
}

static tenon_status read_contents(const source_file *file, text *contents)
{
    if (file->stored)
        text_append(contents, file->stored, strlen(file->stored));
    else
        TRY(file_read(file->name, SOURCES_MAX_BYTES, contents));
    if (contents->failed)
        return FAIL_NO_MEMORY();
    if (strlen(contents->data) != contents->length)
        return TENON_FAIL(TENON_ERROR_COMPILE,
                          "%s holds zero bytes, as UTF-16 does; save it as UTF-8", file->name);
    normalise(contents);
    return contents->failed ? FAIL_NO_MEMORY() : TENON_OK;
}

static tenon_status gather_one(sources *self, source_file *file)
{
    text contents = {0};
    text_add(&file->rewritten, "#line 1 ");
    literal_add(&file->rewritten, span_of(file->name));
    text_add(&file->rewritten, "\n");
    tenon_status status = read_contents(file, &contents);
    if (status == TENON_OK) {
        status = directives_rewrite(self, file, contents.data);
    } else if (status != TENON_ERROR_OUT_OF_MEMORY && file != self->files[0]) {
        /* A condition may yet leave this header out. */
        text_add(&file->rewritten, "#error ");
        literal_add(&file->rewritten, span_of(tenon_last_error()));
        text_add(&file->rewritten, "\n");
        status = TENON_OK;
    }
    text_release(&contents);
    return file->rewritten.failed ? FAIL_NO_MEMORY() : status;
}

tenon_status sources_gather(sources *self, const char *name, const char *string)
{
    source_file *first = NULL;
    TRY(search_add(self,
                   (source_file){.kind = string ? SOURCE_GIVEN : SOURCE_ON_DISK, .stored = string},
                   name, &first));
    for (size_t i = 0; i < self->count; ++i) {
        TRY(gather_one(self, self->files[i]));
        self->bytes += self->files[i]->rewritten.length;
        if (self->bytes > SOURCES_MAX_BYTES)
            return TENON_FAIL(TENON_ERROR_COMPILE, "the source and its headers exceed %d MiB",
                              SOURCES_MAX_BYTES >> 20);
    }
    return TENON_OK;
}

void sources_release(sources *self)
{
    for (size_t i = 0; i < self->count; ++i) {
        text_release(&self->files[i]->rewritten);
        free(self->files[i]);
    }
    free(self->files);
}
