#include "jit/build.h"

#include "base/error.h"
#include "jit/cache/entry.h"
#include "jit/cache/stamps.h"
#include "lang/entry/entries.h"
#include "lang/entry/includes.h"
#include "lang/preprocessor/preprocessor.h"

typedef struct build {
    job *work;
    text recording; /* the source, made to leave its records */
    text generated, manifest_lines, stamps;
    records declared;
} build;

static span span_of_text(const text *from)
{
    return (span){text_string(from), from->length};
}

/* The compiler's own headers are not in the key, so an entry remembers which it used. */
static tenon_status stamp_header(void *stamps, const char *path, bool is_authors)
{
    (void)is_authors;
    if (!strstr(path, SOURCES_ALIAS_PREFIX))
        stamps_add(stamps, path);
    return TENON_OK;
}

static tenon_status preprocess_here(const tenon_compile_job *asked)
{
    return preprocess(asked->source, asked->headers, asked->header_count,
                      &((job *)asked)->outputs[TENON_OUTPUT_PREPROCESSED]);
}

static tenon_status compile_once(build *self)
{
    const text *outputs = self->work->outputs;
    TRY(job_run(self->work, self->work->compiler->compile, &self->recording));
    const bool apart = outputs[TENON_OUTPUT_RECORDS].length > 0;
    return records_read_binary(
        span_of_text(&outputs[apart ? TENON_OUTPUT_RECORDS : TENON_OUTPUT_IMAGE]), &self->declared);
}

static tenon_status compile_with_entries(build *self, const entry_style *style)
{
    static const char *const no_folders[] = {NULL};
    job *work = self->work;
    TRY(job_run(work, work->compiler->preprocess ? work->compiler->preprocess : preprocess_here,
                &self->recording));
    const span preprocessed = span_of_text(&work->outputs[TENON_OUTPUT_PREPROCESSED]);
    TRY(includes_walk(preprocessed, no_folders, stamp_header, &self->stamps));
    TRY(records_read_text(preprocessed, &self->declared));
    TRY(style->add(&self->generated,
                   style->takes_preprocessed ? preprocessed : span_of_text(&work->source),
                   &self->declared));
    return job_run(work, work->compiler->compile, &self->generated);
}

static bool names_kernel_header(const sources *all)
{
    for (size_t i = 0; i < all->count; ++i) {
        if (strcmp(all->files[i]->name, "tenon/kernel.h") == 0)
            return true;
    }
    return false;
}

static tenon_status run(build *self, text *bytes)
{
    const job *work = self->work;
    const entry_style *style = NULL;
    TRY(entry_style_find(work->compiler->entries, &style));
    text_add(&self->recording, "#define TN_RECORDS 1\n");
    text_append(&self->recording, work->source.data, work->source.length);
    TRY(strcmp(style->name, "direct") == 0 ? compile_once(self)
                                           : compile_with_entries(self, style));
    /* With it, conditions may rightly leave this device no kernel. */
    if (self->declared.count == 0 && !names_kernel_header(&work->sources))
        return TENON_FAIL(TENON_ERROR_COMPILE,
                          "the source has no kernel, and does not include <tenon/kernel.h>");
    manifest_add_lines(&self->manifest_lines, &self->declared.manifest);
    const cache_entry entry = {.tag = span_of_text(&work->outputs[TENON_OUTPUT_TAG]),
                               .manifest = span_of_text(&self->manifest_lines),
                               .stamps = span_of_text(&self->stamps),
                               .image = span_of_text(&work->outputs[TENON_OUTPUT_IMAGE])};
    cache_entry_write(bytes, work->key, &entry);
    return bytes->failed || self->manifest_lines.failed || self->stamps.failed ? FAIL_NO_MEMORY()
                                                                               : TENON_OK;
}

tenon_status build_entry(job *work, text *bytes)
{
    build self = {.work = work};
    const tenon_status status = run(&self, bytes);
    text_release(&self.recording);
    text_release(&self.generated);
    text_release(&self.manifest_lines);
    text_release(&self.stamps);
    records_release(&self.declared);
    /* A faulty signature is a fault in the source like any other. */
    return status == TENON_ERROR_SIGNATURE ? TENON_ERROR_COMPILE : status;
}
