#include <tenon/kernel.h>

/* Seven bytes of padding follow the flag. */
TN_STRUCT(sample, (int8_t flag; double value;));
