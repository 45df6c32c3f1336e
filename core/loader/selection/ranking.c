#include "loader/selection/ranking.h"

#include "base/error.h"
#include "loader/selection/message.h"

#include <string.h>

tenon_status ranking_check_set(const tenon_backend *backend_table, const char *set)
{
    char tag[TAG_MAX_BYTES + 1];
    while (spelling_next_tag(&set, tag))
        TRY(backend_table->tag_check(tag));
    return TENON_OK;
}

tenon_status ranking_best(const tenon_backend *backend_table, const char *set,
                          const char *device_arch, char best[TAG_MAX_BYTES + 1])
{
    text reasons = {0};
    int64_t best_rank = 0;
    char tag[TAG_MAX_BYTES + 1];
    best[0] = '\0';
    while (spelling_next_tag(&set, tag)) {
        int64_t rank = 0;
        const tenon_status status = backend_table->tag_rank(tag, device_arch, &rank);
        if (status == TENON_OK && (!best[0] || rank > best_rank)) {
            best_rank = rank;
            memcpy(best, tag, strlen(tag) + 1);
        } else if (status == TENON_ERROR_ARCH_MISMATCH) {
            if (!strstr(text_string(&reasons), tenon_last_error()))
                text_add(&reasons, "%s%s", reasons.length ? "; " : "", tenon_last_error());
        } else if (status != TENON_OK) {
            text_release(&reasons);
            return status;
        }
    }
    if (!best[0])
        return message_fail(TENON_ERROR_ARCH_MISMATCH, &reasons);
    text_release(&reasons);
    return TENON_OK;
}
