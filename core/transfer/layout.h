/* Checking a tn_layout. It is a plain struct, so the application may have put anything in it. */
#ifndef CORE_TRANSFER_LAYOUT_H
#define CORE_TRANSFER_LAYOUT_H

#include <tenon/tenon.h>

#include <stdbool.h>

/* Refuses a layout that is null, malformed, or reaches outside its `count` elements. `role` names
 * it in the message, as in "the target's layout". */
tenon_status layout_check(const tn_layout *layout, const char *role, const char *caller);

bool layout_is_empty(const tn_layout *layout);

/* The bounds as Fortran writes them: "(1:5, -2:35)". */
struct layout_text {
    char text[TN_MAX_RANK * 44 + 4];
};
struct layout_text layout_describe(const tn_layout *layout);

#endif
