#include "pinned.h"

enum {
    LEAST_BYTES = 4096
};

tenon_status pinned_take(pinned_spares *spares, tenon_device *device, size_t bytes,
                         pinned_block *block)
{
    for (int i = 0; i < PINNED_SPARES; ++i) {
        pinned_block *spare = &spares->blocks[i];
        if (spare->bytes >= bytes && spare->bytes <= 4 * bytes + LEAST_BYTES) {
            *block = *spare;
            *spare = (pinned_block){0};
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

tenon_status pinned_give_back(pinned_spares *spares, tenon_device *device, pinned_block block)
{
    if (!block.memory)
        return TENON_OK;
    for (int i = 0; i < PINNED_SPARES; ++i) {
        if (!spares->blocks[i].memory) {
            spares->blocks[i] = block;
            return TENON_OK;
        }
    }
    char *dropped = spares->blocks[spares->oldest].memory;
    spares->blocks[spares->oldest] = block;
    spares->oldest = (spares->oldest + 1) % PINNED_SPARES;
    return tenon_pinned_free(device, dropped);
}

tenon_status pinned_release(pinned_spares *spares, tenon_device *device)
{
    tenon_failure first = {0};
    for (int i = 0; i < PINNED_SPARES; ++i) {
        if (spares->blocks[i].memory)
            tenon_failure_keep(&first, tenon_pinned_free(device, spares->blocks[i].memory));
    }
    return tenon_failure_end(&first);
}
