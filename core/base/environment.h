/* Environment variables. Each is declared in environment.c, whose table `tenon info` prints. */
#ifndef CORE_BASE_ENVIRONMENT_H
#define CORE_BASE_ENVIRONMENT_H

#include <tenon/tenon.h>

#include <stdbool.h>

typedef struct environment_variable {
    const char *name; /* one that ends in "_" is a family, completed by a backend's name */
    const char *meaning;
} environment_variable;

/* Ends with a null name. */
extern const environment_variable environment_variables[];

/* Null if the variable is unset or empty, or the program is set-uid. */
const char *environment_get(const char *name);

/* False if environment_get gives null, "0", "off", "no" or "false", in any letter case. */
bool environment_is_on(const char *name);

/* Reads a size, such as 4096, 512M or 1.5 GiB. If the variable is unset, `bytes` is `usual`. If it
 * is no size, `bytes` is `usual` too, and the status is TENON_ERROR_INVALID_ARGUMENT. */
tenon_status environment_get_bytes(const char *name, uint64_t usual, uint64_t *bytes);

#endif
