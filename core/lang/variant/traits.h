/* What the planning of a variant needs to know of some code, and of the helpers that it calls. */
#ifndef CORE_LANG_VARIANT_TRAITS_H
#define CORE_LANG_VARIANT_TRAITS_H

#include "lang/parser/tree.h"

enum {
    TRAITS_MAX_COST = 1 << 20
};

typedef struct traits {
    uint32_t cost;       /* roughly, in instructions */
    bool is_opaque;      /* it has the vendor's own names, through which it may read the geometry */
    bool is_specific;    /* it has code for one backend, which may rely on how that runs loops */
    bool makes_pointers; /* some pointer may not derive from a parameter */
    bool keeps_item_state; /* an item loop changes a variable that outlives the visit */
    bool calls_item_loop;
} traits;

/* Remembers the traits of helpers. It is made after control_begin, and uses their cells. */
typedef struct survey {
    const unit *source;
    traits *known;
    uint32_t known_count;
    int depth;
} survey;

/* Of all of a function, or if `loop` is not null, of the body of that loop of the dialect's. */
traits traits_of(survey *self, const symbol *function, const node *loop);

#endif
