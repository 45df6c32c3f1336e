/* Finding out whether MPI takes addresses in GPU memory in this run. An MPI that is given one and
 * does not expect it crashes the process. */
#ifndef MPI_GPU_SUPPORT_H
#define MPI_GPU_SUPPORT_H

typedef enum gpu_support {
    GPU_SUPPORT_UNKNOWN, /* MPI does not say, or says only how it was built */
    GPU_SUPPORT_ABSENT,
    GPU_SUPPORT_SWITCHED_OFF,
    GPU_SUPPORT_CONFIRMED
} gpu_support;

/* For the memory of this backend's devices. If the support is switched off, `setting` receives the
 * text of the environment variable that would switch it on. */
gpu_support gpu_support_find(const char *backend, const char **setting);

#endif
