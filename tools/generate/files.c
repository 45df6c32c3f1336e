#include "verbs.h"

#include "base/error.h"
#include "base/file.h"
#include "base/hash.h"

#include <limits.h>
#include <stdio.h>

enum {
    FILE_MAX_BYTES = 1 << 30
};

static tenon_status name_file(char path[PATH_MAX], const char *stem, const char *suffix)
{
    if (snprintf(path, PATH_MAX, "%s%s", stem, suffix) >= PATH_MAX)
        return TENON_FAIL(TENON_ERROR_IO, "the path %s%s is too long", stem, suffix);
    return TENON_OK;
}

tenon_status stem_read(const char *stem, const char *suffix, text *contents)
{
    char path[PATH_MAX];
    TRY(name_file(path, stem, suffix));
    return file_read(path, FILE_MAX_BYTES, contents);
}

tenon_status stem_write(const char *stem, const char *suffix, const text *contents)
{
    char path[PATH_MAX];
    TRY(name_file(path, stem, suffix));
    return contents->failed ? FAIL_NO_MEMORY()
                            : file_write(path, text_string(contents), contents->length);
}

tenon_status digests_add_file(text *digests, const char *path)
{
    text contents = {0};
    const tenon_status status = stem_read(path, "", &contents);
    const hash_digest digest = hash_of(text_string(&contents), contents.length);
    text_append(digests, &digest, sizeof digest);
    text_release(&contents);
    return status;
}
