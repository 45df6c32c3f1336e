/* The command line. */
#ifndef EULER_OPTIONS_H
#define EULER_OPTIONS_H

#include "problem.h"
#include "status.h"

enum {
    FORMAT_CSV,
    FORMAT_VTK,
    FORMAT_PNG,
    FORMAT_COUNT
};

typedef struct options {
    problem task;
    int axes;
    int64_t cells;
    boundary ends;
    double end_time, cfl;
    const char *paths[FORMAT_COUNT]; /* null for a format that is not wanted */
    const char *device;              /* a selector, or null */
    uint32_t realisation;
    bool is_quiet, wants_help;
} options;

extern const char options_help[];

/* A failure is wrong usage. */
tenon_status options_parse(int argc, char **argv, options *chosen);

#endif
