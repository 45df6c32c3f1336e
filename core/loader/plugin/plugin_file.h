/* One open plugin file, and every check that needs none of its code.
 * Messages are clauses, as in elf_file.h. */
#ifndef CORE_LOADER_PLUGIN_PLUGIN_FILE_H
#define CORE_LOADER_PLUGIN_PLUGIN_FILE_H

#include "loader/plugin/elf_file.h"
#include "loader/plugin/identity.h"

#include <sys/stat.h>

typedef struct file_unit {
    char tag[TAG_MAX_BYTES + 1];
    uint64_t address; /* of the payload, before relocation */
    unit_note note;
} file_unit;

typedef struct plugin_file {
    elf_file elf;
    struct stat stamp;
    identity identity;
    file_unit *units;
    size_t unit_count;
} plugin_file;

/* Reads the notes, and refuses a file that is no plugin, is truncated, or is for another machine or
 * ABI. The caller closes it either way: `identity` tells what a refused file claims to be. Running
 * out of descriptors is TENON_ERROR_OUT_OF_MEMORY, the one status that says nothing of the file. */
tenon_status plugin_file_open(const char *path, plugin_file *file);
void plugin_file_close(plugin_file *file);

/* Whether they hold the same bytes. */
tenon_status plugin_file_compare(const plugin_file *a, const plugin_file *b, bool *same);

static inline bool same_inode(const struct stat *a, const struct stat *b)
{
    return a->st_dev == b->st_dev && a->st_ino == b->st_ino;
}

#endif
