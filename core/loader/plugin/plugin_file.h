/* An open plugin file, and the checks that run none of its code. On failure the message is a clause
 * that follows the file's path; see elf_file.h. */
#ifndef CORE_LOADER_PLUGIN_PLUGIN_FILE_H
#define CORE_LOADER_PLUGIN_PLUGIN_FILE_H

#include "loader/plugin/elf_file.h"
#include "loader/plugin/identity.h"

#include <sys/stat.h>

typedef struct file_unit {
    char tag[TAG_MAX_BYTES + 1];
    uint64_t address; /* of the payload, before relocation */
    unit_note note;
    requirements_note requirements; /* all zero if it has none */
} file_unit;

typedef struct plugin_file {
    elf_file elf;
    struct stat stamp;
    identity identity;
    file_unit *units;
    size_t unit_count;
} plugin_file;

/* Opens the file and reads its notes. Refuses one that is no plugin, is truncated, or is for
 * another machine or ABI. The caller closes it even then, and `identity` still tells what it claims
 * to be. Running out of descriptors gives TENON_ERROR_OUT_OF_MEMORY, the only failure that is not
 * the file's fault. */
tenon_status plugin_file_open(const char *path, plugin_file *file);
void plugin_file_close(plugin_file *file);

/* Whether they hold the same bytes. */
tenon_status plugin_file_compare(const plugin_file *a, const plugin_file *b, bool *same);

static inline bool same_inode(const struct stat *a, const struct stat *b)
{
    return a->st_dev == b->st_dev && a->st_ino == b->st_ino;
}

#endif
