/* The preprocessor's command from a backend's rule: reading its options, and running it. */
#ifndef TOOLS_GENERATE_COMMAND_H
#define TOOLS_GENERATE_COMMAND_H

#include "verbs.h"

/* The value of the next such option, as in "-Ifolder" or "-I folder", or null. Moves past it. */
const char *command_next_option(settings *rest, const char *option);

/* Appends a #define for each -D, and an #undef for each -U. */
void command_add_macros(settings command, text *directives);

/* Appends all that it prints. If it fails, that is the message, with TENON_ERROR_COMPILE. */
tenon_status command_run(settings command, text *said);

#endif
