/* Two libraries that know nothing of each other. Each ships its own build of the plugin "which". */
#ifndef TESTS_SELECTION_LIBRARY_H
#define TESTS_SELECTION_LIBRARY_H

#include <tenon/tenon.h>

typedef struct library {
    tenon_status (*start)(const char *folder);
    tenon_status (*ask)(int32_t *build);
    tenon_status (*stop)(void);
} library;

extern const library library_1, library_2;

#endif
