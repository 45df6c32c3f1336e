#include "lang/parser/tree.h"

const char *node_loop_name(const node *loop)
{
    return loop->sign == CODE_TN_FOR      ? "TN_FOR"
           : loop->sign == CODE_TN_GROUPS ? "TN_GROUPS"
                                          : "TN_ITEMS";
}
