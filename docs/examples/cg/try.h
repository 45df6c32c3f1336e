#ifndef CG_TRY_H
#define CG_TRY_H

#include <tenon/tenon.h>

/* Hands a failure to the caller. Closing the device releases whatever was made before it. */
#define TRY(call)                           \
    do {                                    \
        const tenon_status tried_ = (call); \
        if (tried_ != TENON_OK)             \
            return tried_;                  \
    } while (0)

#endif
