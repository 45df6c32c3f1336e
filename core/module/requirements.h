/* Holding a launch to what its kernel requires of the arguments. */
#ifndef CORE_MODULE_REQUIREMENTS_H
#define CORE_MODULE_REQUIREMENTS_H

#include "module/bind.h"

/* Fails with TENON_ERROR_SIGNATURE. `label` and `count` are those of the requirement's buffer, if
 * it has one. */
tenon_status requirement_refuse(const struct kernel *kernel, const requirement *unmet,
                                const uint8_t *block, const char *label, int64_t count)
    __attribute__((cold));

/* The part of the next function that is not inline. */
tenon_status requirement_check(const struct bound_launch *bound, const requirement *it,
                               const tenon_arg *args);

/* `args` have been bound. */
static inline tenon_status requirements_check(const struct bound_launch *bound,
                                              const tenon_arg *args)
{
    const requirement_range all = bound->kernel->requirements;
    for (const requirement *it = all.first; it != all.end; ++it) {
        if (it->is_word) {
            int64_t least = 0;
            memcpy(&least, bound->block + it->word_offset, sizeof least);
            if (least <= args[it->buffer].value.buffer.count)
                continue;
        }
        TRY(requirement_check(bound, it, args));
    }
    return TENON_OK;
}

#endif
