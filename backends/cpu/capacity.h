/* How much memory this process may use. */
#ifndef CPU_CAPACITY_H
#define CPU_CAPACITY_H

#include <stdint.h>

typedef struct cpu_capacity {
    uint64_t total_bytes, available_bytes;
} cpu_capacity;

/* The machine's memory, within the limits of the process's control group and of that group's
 * ancestors. `root` is put before /proc and /sys. */
cpu_capacity cpu_capacity_read(const char *root);

#endif
