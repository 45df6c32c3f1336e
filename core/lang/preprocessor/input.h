/* The stack of open files, and what an #include adds to it. */
#ifndef CORE_LANG_PREPROCESSOR_INPUT_H
#define CORE_LANG_PREPROCESSOR_INPUT_H

#include "lang/preprocessor/state.h"

typedef enum input_kind {
    INPUT_SOURCE,  /* the author's, and Tenon's libraries of kernel code */
    INPUT_DIALECT, /* read only for its macros, from which conditions are guessed */
    INPUT_TYPES,   /* tenon/kernel/types.h, whose macros build names, and so are expanded */
    INPUT_GIVEN    /* macros that the vendor has too, or does not need */
} input_kind;

typedef struct input {
    struct input *outer;
    header *file;
    input_kind kind;
    const char *rest;
    location next;                   /* of the line at `rest` */
    const struct condition *entered; /* the innermost #if when the file began */
    size_t depth;
} input;

/* Makes the file the one that is read next. */
void input_enter(preprocessor *self, header *file, input_kind kind);
void input_enter_text(preprocessor *self, const char *directives, input_kind kind);

/* Follows an #include, whose operand is `name`. */
void input_include(preprocessor *self, const token *directive, const token *name);

/* For __has_include: whether Tenon has the header that the tokens up to `end` name. */
bool input_can_include(preprocessor *self, const token *name, const token *end);

#endif
