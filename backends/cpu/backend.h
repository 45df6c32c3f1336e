/* The cpu backend's objects and slots. tenon/plugin.h says what each slot does. */
#ifndef CPU_BACKEND_H
#define CPU_BACKEND_H

#include "cost_model.h"

#include <tenon/backend/compiler.h>
#include <tenon/backend/native.h>
#include <tenon/backend/shared.h>
#include <tenon/backend/slots.h>
#include <tenon/dialect/share.h>

struct tenon_backend_device {
    uint64_t memory_bytes;
    _Atomic uint64_t held_bytes;
    team_cost cost;
};

/* All work is done before the call that submits it returns, so a stream has no queue. */
struct tenon_backend_stream {
    tenon_backend_device *device;
};

struct tenon_backend_event {
    _Atomic int64_t nanoseconds;
};

struct tenon_backend_image {
    void *library;
    int descriptor;       /* of the memory file that the library is named after, or -1 */
    uint64_t stack_bytes; /* that its kernels need, or 0 if any thread's stack will do */
};

struct tenon_backend_kernel {
    tn_entry *entry;
    uint32_t result_count;
    uint64_t stack_bytes; /* as its image's */
    kernel_cost cost;
};

typedef struct cpu_level {
    const char *tag;
    uint16_t machine; /* as an ELF header names it */
} cpu_level;

/* Null if `tag` is none. */
const cpu_level *cpu_level_find(const char *tag);

extern const tenon_native_extension native_extension;
extern const tenon_compiler compiler_extension;
extern const tenon_shared_extension shared_extension;

#endif
