/* The syntax of plugin names, backend names, architecture sets and the exported symbol. Only a
 * backend knows what a tag means. */
#ifndef CORE_LOADER_PLUGIN_SPELLING_H
#define CORE_LOADER_PLUGIN_SPELLING_H

#include "base/text.h"

#include <tenon/tenon.h>

enum {
    NAME_MAX_BYTES = 63,
    BACKEND_NAME_MAX_BYTES = 31,
    TAG_MAX_BYTES = 63,
    SET_MAX_TAGS = 64
};
enum {
    SET_MAX_TYPED_BYTES = 16384
};

#define SYMBOL_PREFIX "tenon_abi"

/* These refuse with TENON_ERROR_INVALID_ARGUMENT, naming the cause. */
tenon_status spelling_check_name(const char *name);
tenon_status spelling_check_backend(const char *backend);

/* Appends the canonical form of a list as people type it: lower case, sorted by strcmp, each tag
 * once, commas between. Tags hold only a-z, 0-9 and _ - : + . */
tenon_status spelling_add_set(text *to, const char *typed);

/* Copies the first tag of a canonical set and moves `set` past it. False at the end. */
bool spelling_next_tag(const char **set, char tag[TAG_MAX_BYTES + 1]);

/* Appends the name of the one symbol that a plugin exports. The names must be valid and the set
 * canonical. No two different combinations of the four arguments give the same symbol. */
void spelling_add_symbol(text *to, uint32_t abi_major, const char *name, const char *backend,
                         const char *set);

#endif
