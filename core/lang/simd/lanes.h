/* A variable of which each lane has a copy. Between two loops over the lanes, each of its scalars
 * lies in an array that the lane indexes, so that a vector of them is contiguous. */
#ifndef CORE_LANG_SIMD_LANES_H
#define CORE_LANG_SIMD_LANES_H

#include "lang/parser/tree.h"

enum {
    LANES_MAX_SCALARS = 32
};

typedef struct lane_variable {
    const symbol *symbol;
    const char *name, *stem;
    size_t scalar_count, bytes;
    bool has_floating;
    /* Statements. All but the first are for the lane TN_LANE_. */
    const char *arrays, *load, *store;
} lane_variable;

/* The arrays' names begin with `stem`, and `lanes` spells their length. False if the variable is
 * not made of a few numbers. */
bool lane_variable_make(workspace *space, const symbol *variable, const char *stem,
                        const char *lanes, lane_variable *made);

/* The name of the type of a number. */
const char *lane_type_name(type of);

#endif
