/* Makes plugin files, sound or faulty, by patching a copy of one library: no compiler runs. Each
 * function asserts its own success, and each path lasts as long as the process. */
#ifndef TESTS_PLUGIN_FORGE_FORGE_H
#define TESTS_PLUGIN_FORGE_FORGE_H

#include "base/text.h"
#include "plugin/forge/script.h"
#include "support/support.h"

/* What is null or zero takes a sound default. No two forged files have the same bytes. */
typedef struct forgery {
    const char *name;    /* else it is a backend */
    const char *backend; /* "toy" */
    const char *archs;   /* "t20" */
    const char *version; /* "1.0" */
    const char *abi;     /* "1.0" */
    const char *file;    /* NAME.BACKEND.ARCHS.so */
    const char *manifest;
    char digest; /* the digit that it repeats */
    int priority;
    bool serves_no_gpus;

    const char *mould;        /* "plain"; see CMakeLists.txt */
    const char *symbol_archs; /* the set that the symbol spells */
    const char *image_tags;   /* the tags that have images */
    const char *image;        /* the text of every image, which is otherwise its tag */
    const char *more_lines;   /* of the note */
    const char *note;         /* all of its text */
    const char *answer;       /* the note that its code gives */
    bool exports_more;
    behaviour does;
} forgery;

const char *forge_file(const char *folder, forgery wanted);

#define FORGE(folder, ...) forge_file(folder, (forgery){__VA_ARGS__})

/* Whether the constructor of the file that was last forged at this path has run, in any process. */
bool forge_has_run(const char *path);

/* A string that lasts as long as the process. */
const char *keep(const char *format, ...) __attribute__((format(printf, 1, 2)));

/* The caller releases it. */
text read_whole(const char *path);

/* Puts a new file in the place of any old one. Gives the path. */
const char *write_whole(const char *path, const void *bytes, size_t size);

const char *copy_whole(const char *from, const char *to);
void cut_file(const char *path, size_t size);

/* Overwrites the bytes at an offset, or the first occurrence of a string by one as long. */
void patch_at(const char *path, size_t offset, const void *bytes, size_t size);
void patch_text(const char *path, const char *old, const char *with);

/* Sets TENON_PLUGIN_PATH. */
#define search_in(...) assert_int_equal(setenv("TENON_PLUGIN_PATH", keep(__VA_ARGS__), 1), 0)

/* A cmocka set-up: clears the variables that govern loading, and makes a new folder the search path
 * and the state. */
int forge_set_up(void **state);

#define FORGE_TEST(test) cmocka_unit_test_setup(test, forge_set_up)

#endif
