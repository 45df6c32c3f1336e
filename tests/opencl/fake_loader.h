/* A stand-in for libOpenCL.so.1 that runs nothing. Its platforms, in the order that it lists them:
 *
 *     "Zeta"    a processor of OpenCL 3.0, and a GPU of 1.1
 *     "Empty"   no device
 *     "Beta"    a GPU of 1.2 without fp64
 *     "Alpha"   a GPU of 2.1, whose OpenCL C is 2.0 */
#ifndef TESTS_OPENCL_FAKE_LOADER_H
#define TESTS_OPENCL_FAKE_LOADER_H

typedef struct fake_loader {
    int platform_count;
    const char *failing; /* a function that gives `failure`, or null */
    int failure;
    int calls_until_failure; /* if positive, the call that brings it to 0 gives `failure` too */
    int live_objects;
    int builds;
    int arguments_set;
    char options[256]; /* of the latest build */
} fake_loader;

extern fake_loader fake;

#endif
