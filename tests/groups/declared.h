/* Sources whose records declare a group size, as the front end writes them for TN_GROUP_SIZE. */
#ifndef TESTS_GROUPS_DECLARED_H
#define TESTS_GROUPS_DECLARED_H

#define DECLARED_KERNEL(name, size, parameters)                               \
    "TN_RECORD(kernel, " name ", (" parameters ", tn_group_size " size "))\n" \
    "TN_KERNEL_HEAD(" name ", (" parameters "))\n"

#define AS_WRITTEN "#define TN_LANGUAGE_1_0\n#include <tenon/kernel.h>\n"

#endif
