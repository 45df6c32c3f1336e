#include "memory/report.h"

#include "base/fp_modes.h"
#include "memory/pool.h"
#include "stream/device.h"

#include <inttypes.h>
#include <stdio.h>

enum {
    HOLDERS_NAMED = 5
};

/* Builds the message without allocating, since it may be the host's memory that ran out. */
tenon_status report_exhaustion(struct physical *physical, const char *label, uint64_t bytes)
{
    struct pool *pool = &physical->pool;
    char cause[256];
    char available[32] = "an unknown number of";
    uint64_t free_bytes = 0;
    snprintf(cause, sizeof cause, "%s", tenon_last_error());
    if (physical->backend->memory_available && CALL_BACKEND(physical->backend->memory_available(
                                                   physical->native, &free_bytes)) == TENON_OK)
        snprintf(available, sizeof available, "%" PRIu64, free_bytes);

    tenon_pool_label holders[HOLDERS_NAMED];
    lock_take(&pool->lock);
    const uint64_t live_bytes = pool->labels.live_bytes;
    const size_t count = labels_largest(&pool->labels, holders, HOLDERS_NAMED);
    lock_give(&pool->lock);

    tenon_error_set("cannot allocate %" PRIu64 " bytes for \"%s\" on %s: %s\n"
                    "%s bytes are free of %" PRIu64 ", and Tenon's buffers hold %" PRIu64,
                    bytes, label, physical_id(physical), cause, available,
                    physical->selected.info.memory_bytes, live_bytes);
    for (size_t i = 0; i < count && holders[i].live_bytes > 0; ++i)
        tenon_error_set("%s\n  \"%s\" holds %" PRIu64 " bytes in %" PRIu64 " buffer%s",
                        tenon_last_error(), holders[i].label, holders[i].live_bytes,
                        holders[i].live_buffers, holders[i].live_buffers == 1 ? "" : "s");
    return TENON_ERROR_OUT_OF_MEMORY;
}

tenon_status tenon_pool_trim(tenon_device *device)
{
    RESOLVE(device, self, HANDLE_DEVICE, device);
    return pool_trim(self->physical);
}

tenon_status tenon_pool_describe(tenon_device *device, tenon_pool_totals *totals)
{
    REQUIRE(totals);
    RESOLVE(device, self, HANDLE_DEVICE, device);
    struct pool *pool = &self->physical->pool;
    lock_take(&pool->lock);
    *totals = (tenon_pool_totals){.live_bytes = pool->labels.live_bytes,
                                  .peak_bytes = pool->labels.peak_bytes,
                                  .live_buffers = pool->labels.live_buffers,
                                  .cached_bytes = pool->cached_bytes};
    lock_give(&pool->lock);
    return TENON_OK;
}

tenon_status tenon_pool_labels(tenon_device *device, tenon_pool_label *labels, size_t capacity,
                               size_t *count)
{
    REQUIRE(count);
    if (capacity > 0)
        REQUIRE(labels);
    RESOLVE(device, self, HANDLE_DEVICE, device);
    struct pool *pool = &self->physical->pool;
    lock_take(&pool->lock);
    (void)labels_largest(&pool->labels, labels, capacity);
    *count = pool->labels.count;
    lock_give(&pool->lock);
    return TENON_OK;
}

tenon_status tenon_budget_blocks(tenon_device *device, tenon_budget budget, int64_t *blocks)
{
    REQUIRE(blocks);
    *blocks = 0;
    RESOLVE(device, self, HANDLE_DEVICE, device);
    USE_DEFAULT_FP_MODES();
    if (budget.block_bytes == 0 || budget.fields == 0)
        return REFUSE("%s: a block of %" PRIu64 " fields of %" PRIu64 " bytes is empty", __func__,
                      budget.fields, budget.block_bytes);
    if (!(budget.fraction >= 0 && budget.fraction <= 1))
        return REFUSE("%s: the fraction is %g, and must lie between 0 and 1", __func__,
                      budget.fraction);
    const double fraction = budget.fraction > 0 ? budget.fraction : 0.85;
    uint64_t bytes = (uint64_t)(fraction * (double)self->physical->selected.info.memory_bytes);
    bytes /= budget.processes ? budget.processes : self->physical->processes;
    bytes /= budget.domains ? budget.domains : 1;
    *blocks = (int64_t)(bytes / budget.fields / budget.block_bytes);
    return TENON_OK;
}

tenon_status tenon_device_share(tenon_device *device, uint32_t processes)
{
    RESOLVE(device, self, HANDLE_DEVICE, device);
    if (processes == 0)
        return REFUSE("%s: the count is 0, and must include this process", __func__);
    self->physical->processes = processes;
    return TENON_OK;
}
