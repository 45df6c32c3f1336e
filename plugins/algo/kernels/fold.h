/* All the kernels of one fold. FOLD says which. */
#include "tile.h"

#if FOLD == MAXIMUM
#define COMBINE tn_max
#define ENCODE(x) BY_WIDTH(encode)(coding, x)
#define DECODE(key) BY_WIDTH(decode)(coding, key)
#else
#define COMBINE tn_add
#define ENCODE(x) ((void)coding, (x))
#define DECODE(key) ((void)coding, (key))
#endif

#include "scan.h"

#include "look_back.h"
#include "segments.h"

#undef COMBINE
#undef ENCODE
#undef DECODE
#undef FOLD
#include "end_type.h"
