#include "pinned.h"

enum {
    LEAST_BYTES = 4096
};

tenon_status pinned_take(pinned_cache *cache, tenon_device *device, size_t bytes,
                         pinned_block *block)
{
    for (int i = 0; i < PINNED_CACHE_BLOCKS; ++i) {
        pinned_block *idle = &cache->blocks[i];
        if (idle->bytes >= bytes && idle->bytes <= 4 * bytes + LEAST_BYTES) {
            *block = *idle;
            *idle = (pinned_block){0};
            return TENON_OK;
        }
    }
    /* Room to spare, since the plan after a regrid is seldom of just the same size. */
    const size_t ample = bytes + bytes / 4 + LEAST_BYTES;
    void *memory = NULL;
    TRY(tenon_pinned_alloc(device, ample, &memory));
    *block = (pinned_block){memory, ample};
    return TENON_OK;
}

tenon_status pinned_give_back(pinned_cache *cache, tenon_device *device, pinned_block block)
{
    if (!block.memory)
        return TENON_OK;
    for (int i = 0; i < PINNED_CACHE_BLOCKS; ++i) {
        if (!cache->blocks[i].memory) {
            cache->blocks[i] = block;
            return TENON_OK;
        }
    }
    char *dropped = cache->blocks[cache->oldest].memory;
    cache->blocks[cache->oldest] = block;
    cache->oldest = (cache->oldest + 1) % PINNED_CACHE_BLOCKS;
    return tenon_pinned_free(device, dropped);
}

tenon_status pinned_release(pinned_cache *cache, tenon_device *device)
{
    tenon_failure first = {0};
    for (int i = 0; i < PINNED_CACHE_BLOCKS; ++i) {
        if (cache->blocks[i].memory)
            tenon_failure_keep(&first, tenon_pinned_free(device, cache->blocks[i].memory));
    }
    return tenon_failure_end(&first);
}
