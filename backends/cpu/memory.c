/* Memory and copies. No page is touched here, so each lands near the thread that first uses it. */
#include "backend.h"
#include "capacity.h"
#include "team.h"

#include <inttypes.h>
#include <malloc.h>
#include <omp.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

enum {
    CACHE_LINE = 64,
    HUGE_PAGE = 2 << 20,
    PARALLEL_COPY_BYTES = 512 << 10
};

static uint64_t unclaimed_bytes(tenon_backend_device *device)
{
    const uint64_t held = atomic_load(&device->held_bytes);
    return held < device->memory_bytes ? device->memory_bytes - held : 0;
}

tenon_status memory_allocate(tenon_backend_device *device, uint64_t bytes, void **base)
{
    /* Linux would grant more, and kill the process when it touched the pages. */
    if (bytes > unclaimed_bytes(device))
        return TENON_FAIL(TENON_ERROR_OUT_OF_MEMORY,
                          "the machine and its control groups give this process %" PRIu64
                          " bytes of memory in all",
                          device->memory_bytes);
    const size_t alignment = bytes >= (uint64_t)2 * HUGE_PAGE ? HUGE_PAGE : CACHE_LINE;
    if (posix_memalign(base, alignment, bytes) != 0)
        return TENON_FAIL_TO_ALLOCATE("a buffer");
    if (alignment == HUGE_PAGE)
        (void)madvise(*base, bytes - bytes % HUGE_PAGE, MADV_HUGEPAGE);
    atomic_fetch_add(&device->held_bytes, malloc_usable_size(*base));
    return TENON_OK;
}

void memory_release(tenon_backend_device *device, void *base)
{
    atomic_fetch_sub(&device->held_bytes, malloc_usable_size(base));
    free(base);
}

tenon_status memory_available(tenon_backend_device *device, uint64_t *bytes)
{
    /* The system counts only the pages that have been touched. */
    const uint64_t untouched = cpu_capacity_read("").available_bytes;
    const uint64_t unclaimed = unclaimed_bytes(device);
    *bytes = untouched < unclaimed ? untouched : unclaimed;
    return TENON_OK;
}

tenon_status host_allocate(tenon_backend_device *device, uint64_t bytes, void **host, void **base)
{
    const tenon_status status = memory_allocate(device, bytes, host);
    *base = status == TENON_OK ? *host : NULL;
    return status;
}

void host_release(tenon_backend_device *device, void *host)
{
    memory_release(device, host);
}

/* Divided as a launch is, so that each thread gets the pages that it will later work on. */
static tenon_status move(char *to, const char *from, uint64_t bytes)
{
    if (bytes < PARALLEL_COPY_BYTES) {
        memcpy(to, from, bytes);
        return TENON_OK;
    }
#pragma omp parallel num_threads(cpu_team_size()) default(none) firstprivate(to, from, bytes)
    {
        const uint64_t thread = (uint64_t)omp_get_thread_num();
        const uint64_t threads = (uint64_t)omp_get_num_threads();
        const uint64_t each = bytes / threads / CACHE_LINE * CACHE_LINE;
        const uint64_t begin = thread * each;
        memcpy(to + begin, from + begin, thread + 1 < threads ? each : bytes - begin);
    }
    return TENON_OK;
}

static char *address(tenon_memory place)
{
    return (char *)place.base + place.offset_bytes;
}

tenon_status upload(tenon_backend_stream *stream, tenon_memory to, const void *from, uint64_t bytes)
{
    (void)stream;
    return move(address(to), from, bytes);
}

tenon_status download(tenon_backend_stream *stream, void *to, tenon_memory from, uint64_t bytes)
{
    (void)stream;
    return move(to, address(from), bytes);
}

tenon_status copy(tenon_backend_stream *stream, tenon_memory to, tenon_memory from, uint64_t bytes)
{
    (void)stream;
    return move(address(to), address(from), bytes);
}
