/* Makes one of Tenon's own host allocations fail, and counts those that are live. */
#ifndef TESTS_PROCESS_SCARCITY_H
#define TESTS_PROCESS_SCARCITY_H

#include <stdbool.h>

/* From now on, counts allocations made by libtenon and its plugins, and fails number `which`. */
void scarcity_arm(long which);

/* Whether that one came. */
bool scarcity_struck(void);

long scarcity_live(void);

#endif
