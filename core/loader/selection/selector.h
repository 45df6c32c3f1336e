/* Reads a selector as people type it: any letter case, and commas, semicolons or spaces between. */
#ifndef CORE_LOADER_SELECTION_SELECTOR_H
#define CORE_LOADER_SELECTION_SELECTOR_H

#include "loader/plugin/spelling.h"

/* What "auto" takes when there is no GPU. */
#define LAST_RESORT_BACKEND "cpu"

enum {
    SELECTOR_MAX_CHOICES = 32,
    SELECTOR_MAX_BYTES = 4096,
    SELECTOR_MAX_INDEX = 999999
};

typedef enum choice_kind {
    CHOICE_AUTO,
    CHOICE_GPU,
    CHOICE_BACKEND
} choice_kind;

typedef struct choice {
    choice_kind kind;
    char name[BACKEND_NAME_MAX_BYTES + 1];
    bool is_optional, has_index;
    uint32_t index;
} choice;

typedef struct choice_list {
    choice choices[SELECTOR_MAX_CHOICES];
    size_t count; /* 0 if nothing but separators was typed */
} choice_list;

/* Refuses with TENON_ERROR_INVALID_ARGUMENT. The message gives the cause, not the selector. */
tenon_status selector_parse(const char *typed, choice_list *parsed);

#endif
