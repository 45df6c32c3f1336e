/* Deciding #if, #ifdef and their kin. */
#ifndef CORE_LANG_PREPROCESSOR_CONDITION_H
#define CORE_LANG_PREPROCESSOR_CONDITION_H

#include "lang/preprocessor/state.h"

/* `first` begins the condition of an #if at `directive`, with its macros not yet expanded. */
bool condition_holds(preprocessor *self, const token *directive, const token *first);

#endif
