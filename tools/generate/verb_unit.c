#include "verbs.h"

#include "base/error.h"
#include "lang/entry/entries.h"
#include "lang/entry/includes.h"

#include <string.h>

enum {
    MAX_FOREIGN_FOLDERS = 8
};

typedef struct unit_work {
    const char *stem, *source;
    text preprocessed, inclusion, generated, dependencies, digests;
    records declared;
} unit_work;

/* In the syntax of Make. */
static void add_escaped_path(text *to, const char *path)
{
    for (; *path; ++path)
        text_add(to, "%s%c", *path == '$' ? "$" : *path == ' ' || *path == '#' ? "\\" : "", *path);
}

static tenon_status note_file(void *context, const char *path, bool is_authors)
{
    unit_work *work = context;
    text_add(&work->dependencies, " \\\n  ");
    add_escaped_path(&work->dependencies, path);
    return is_authors ? digests_add_file(&work->digests, path) : TENON_OK;
}

static tenon_status write_sources(unit_work *work, settings given, span preprocessed)
{
    const char *foreign[MAX_FOREIGN_FOLDERS + 1] = {0};
    for (size_t count = 0; *given; ++given) {
        const char *folder = setting_value(*given, "foreign");
        if (folder && count == MAX_FOREIGN_FOLDERS)
            return TENON_FAIL(TENON_ERROR_INVALID_ARGUMENT, "more than %d foreign folders",
                              MAX_FOREIGN_FOLDERS);
        if (folder)
            foreign[count++] = folder;
    }
    add_escaped_path(&work->dependencies, work->stem);
    text_add(&work->dependencies, ".image:");
    TRY(note_file(work, work->source, true));
    TRY(includes_walk(preprocessed, foreign, note_file, work));
    text_add(&work->dependencies, "\n");
    TRY(stem_write(work->stem, ".d", &work->dependencies));
    return stem_write(work->stem, ".digests", &work->digests);
}

static tenon_status generate(unit_work *work, settings given)
{
    const entry_style *style = NULL;
    TRY(entry_style_find(settings_find(given, "entries"), &style));
    TRY(stem_read(work->stem, ".i", &work->preprocessed));
    const span preprocessed = {text_string(&work->preprocessed), work->preprocessed.length};
    TRY(write_sources(work, given, preprocessed));
    TRY(records_read_text(preprocessed, &work->declared));
    TRY(stem_write(work->stem, ".records", &work->declared.strings));

    if (strpbrk(work->source, "\"\n"))
        return TENON_FAIL(TENON_ERROR_INVALID_ARGUMENT, "C cannot include %s, for its name",
                          work->source);
    text_add(&work->inclusion, "#include \"%s\"\n", work->source);
    if (work->inclusion.failed)
        return FAIL_NO_MEMORY();
    TRY(style->add(&work->generated,
                   style->takes_preprocessed ? preprocessed : span_of(work->inclusion.data),
                   &work->declared));
    return stem_write(settings_find(given, "output"), "", &work->generated);
}

tenon_status verb_unit(settings given)
{
    unit_work work = {.stem = settings_find(given, "stem"),
                      .source = settings_find(given, "source")};
    const tenon_status status = generate(&work, given);
    text_release(&work.preprocessed);
    text_release(&work.inclusion);
    text_release(&work.generated);
    text_release(&work.dependencies);
    text_release(&work.digests);
    records_release(&work.declared);
    return status;
}
