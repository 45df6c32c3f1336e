/* Writes random statements. */
#ifndef TESTS_DIFFERENTIAL_GENERATOR_STATEMENT_H
#define TESTS_DIFFERENTIAL_GENERATOR_STATEMENT_H

#include "program.h"

/* Where the statements stand. */
typedef struct place {
    program *probed; /* in a visit, whose number is the variable "at"; else null */
    bool in_loop;    /* "continue" may stand here */
    bool may_break;
    int depth; /* of the blocks that may still nest */
} place;

/* Writes them in the current block. In a visit, it then probes that block's variables. */
void write_statements(place here, int count);

#endif
