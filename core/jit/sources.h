/* A source and all that it may include, read once and rewritten to need no file system.
 *
 * Conditions are not evaluated, since they depend on the compiler. So every header that an #include
 * names is gathered, and an #include that cannot be followed becomes an #error in its place. */
#ifndef CORE_JIT_SOURCES_H
#define CORE_JIT_SOURCES_H

#include "base/text.h"
#include "lang/token/scan.h"

#include <tenon/backend/compiler.h>

#include <sys/types.h>

#define SOURCES_ALIAS_PREFIX "tenon-header-"

enum {
    SOURCES_MAX_FILES = 4096,
    SOURCES_MAX_BYTES = 64 << 20
};

typedef enum source_kind {
    SOURCE_GIVEN, /* by the application, in memory */
    SOURCE_EMBEDDED,
    SOURCE_ON_DISK
} source_kind;

typedef struct source_file {
    source_kind kind;
    char *name;         /* as messages give it */
    char alias[32];     /* as the compiler includes it */
    const char *stored; /* its text, unless it is on disk */
    dev_t device;       /* these two if it is */
    ino_t inode;
    text rewritten;
} source_file;

typedef struct sources {
    const tenon_compile_options *options;
    const tenon_compiler *compiler;
    source_file **files; /* the first is the one to compile */
    size_t count, bytes;
} sources;

/* Start with `options` and `compiler` set. `string` is the source, or null if `name` is its path.
 * The caller releases `self` either way. */
tenon_status sources_gather(sources *self, const char *name, const char *string);

/* That lists the backend's own headers which the author's files name, but leaves them unread, as
 * they are most of the text and a hit in the cache needs none. This reads them, and what they name.
 */
tenon_status sources_gather_embedded(sources *self);

/* The header with this alias, or null. */
const source_file *sources_find(const sources *self, const char *alias);

void sources_release(sources *self);

#endif
