/* The parts of a tag such as "cl1.2:fp64+". */
#ifndef OPENCL_TAGS_H
#define OPENCL_TAGS_H

#include <tenon/plugin.h>

#include <stdbool.h>

typedef struct tag_parts {
    unsigned major, minor; /* of OpenCL C */
    bool has_fp64;
} tag_parts;

/* Refuses all but the canonical spelling of an image's tag. */
tenon_status tag_parse(const char *tag, tag_parts *parts);

#endif
