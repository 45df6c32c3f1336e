#include "jit/sources.h"

#include "base/error.h"
#include "base/file.h"
#include "jit/directives.h"
#include "jit/search.h"
#include "lang/token/line.h"
#include "lang/token/literal.h"

static tenon_status read_contents(const source_file *file, text *contents)
{
    if (file->stored)
        text_append(contents, file->stored, strlen(file->stored));
    else
        TRY(file_read(file->name, SOURCES_MAX_BYTES, contents));
    return line_normalise(contents, file->name);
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

static tenon_status gather_files(sources *self, bool with_embedded)
{
    for (size_t i = 0; i < self->count; ++i) {
        source_file *file = self->files[i];
        if (file->rewritten.data || (file->kind == SOURCE_EMBEDDED && !with_embedded))
            continue;
        TRY(gather_one(self, file));
        self->bytes += file->rewritten.length;
        if (self->bytes > SOURCES_MAX_BYTES)
            return TENON_FAIL(TENON_ERROR_COMPILE, "the source and its headers exceed %d MiB",
                              SOURCES_MAX_BYTES >> 20);
    }
    return TENON_OK;
}

tenon_status sources_gather(sources *self, const char *name, const char *string)
{
    source_file *first = NULL;
    TRY(search_add(self,
                   (source_file){.kind = string ? SOURCE_GIVEN : SOURCE_ON_DISK, .stored = string},
                   name, &first));
    return gather_files(self, false);
}

tenon_status sources_gather_embedded(sources *self)
{
    return gather_files(self, true);
}

const source_file *sources_find(const sources *self, const char *alias)
{
    const size_t index = strtoul(alias + strcspn(alias, "0123456789"), NULL, 10);
    return index < self->count && strcmp(self->files[index]->alias, alias) == 0 ? self->files[index]
                                                                                : NULL;
}

void sources_release(sources *self)
{
    for (size_t i = 0; i < self->count; ++i) {
        text_release(&self->files[i]->rewritten);
        free(self->files[i]);
    }
    free(self->files);
}
