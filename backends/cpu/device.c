/* The one device of the cpu backend: the processors that this process may run on. */
#include "backend.h"
#include "capacity.h"
#include "processor.h"

#include <omp.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum {
    SHARED_LIMIT_BYTES = 4 << 20,  /* more than a core's own caches hold */
    SHARED_MARGIN_BYTES = 80 << 10 /* for the frames, if their image asks for no stack */
};

tenon_status device_count(uint32_t *count)
{
    *count = 1;
    return TENON_OK;
}

/* Nodes that boot one disk image share a machine ID, so the host's name counts too. */
static void identify_host(uint8_t uuid[16])
{
    char identity[2][128] = {"", ""};
    (void)gethostname(identity[0], sizeof identity[0] - 1);
    FILE *file = fopen("/etc/machine-id", "re");
    if (file) {
        if (!fgets(identity[1], sizeof identity[1], file))
            memset(identity[1], 0, sizeof identity[1]);
        (void)fclose(file);
    }

    __extension__ typedef unsigned __int128 wide;
    const wide fnv_prime = (wide)1 << 88 | 0x13b;
    wide hash = (wide)0x6c62272e07bb0142 << 64 | 0x62b821756295c58d;
    for (size_t i = 0; i < sizeof identity; ++i)
        hash = (hash ^ ((const uint8_t *)identity)[i]) * fnv_prime;
    memcpy(uuid, &hash, sizeof hash);
}

tenon_status device_describe(uint32_t index, size_t info_bytes, tenon_device_info *info)
{
    (void)index;
    (void)info_bytes;
    cpu_processor_name(info->name, sizeof info->name);
    (void)snprintf(info->arch, sizeof info->arch, "%s", cpu_processor_tag());
    identify_host(info->uuid);
    info->memory_bytes = cpu_capacity_read("").total_bytes;
    info->kind = TENON_DEVICE_CPU;
    info->has_fp64 = 1;
    info->compute_units = (uint32_t)omp_get_max_threads();
    return TENON_OK;
}

tenon_status device_open(uint32_t index, tenon_backend_device **device)
{
    (void)index;
    *device = calloc(1, sizeof **device);
    if (!*device)
        return TENON_FAIL_TO_ALLOCATE("a device");
    (*device)->memory_bytes = cpu_capacity_read("").total_bytes;
    atomic_init(&(*device)->cost.wake_nanoseconds, COST_FIRST_WAKE_NANOSECONDS);
    return TENON_OK;
}

void device_close(tenon_backend_device *device)
{
    free(device);
}

static tenon_status shared_limit(uint32_t index, uint64_t *bytes)
{
    (void)index;
    *bytes = SHARED_LIMIT_BYTES;
    return TENON_OK;
}

/* Dynamic shared memory lies on the stack, of which only the pages that are used cost anything. */
static tenon_status prepare_shared(tenon_backend_kernel *kernel, uint64_t *static_bytes)
{
    kernel->stack_bytes += SHARED_LIMIT_BYTES + SHARED_MARGIN_BYTES;
    *static_bytes = 0;
    return TENON_OK;
}

const tenon_shared_extension shared_extension = TENON_SHARED_TABLE(shared_limit, prepare_shared);
