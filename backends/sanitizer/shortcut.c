#include "shortcut.h"

enum {
    MOST_BYTES = 16
};

shortcut shortcuts[2][SHORTCUTS];
uint32_t shortcut_run;

void shortcuts_clear(void)
{
    if (++shortcut_run == 0)
        memset(shortcuts, 0, sizeof shortcuts);
}

void shortcut_keep(const void *caller, uint32_t site, int kind, const object *in, uint64_t offset,
                   piece part)
{
    const uint32_t bytes = part.end - part.begin;
    const bool is_shared = in->kind == OBJECT_SHARED;
    const use_bitmaps uses =
        is_shared ? (use_bitmaps){NULL, NULL} : history_bitmaps(part.page, kind, site);
    if (bytes > MOST_BYTES || bytes & (bytes - 1) || (!is_shared && !uses.seen))
        return;
    /* How far both the object and the page reach, before the access and after it. */
    const uint64_t left = in->bytes - offset - bytes;
    const uint64_t before = offset < part.begin ? offset : part.begin;
    const uint64_t after = left < PAGE_BYTES - part.end ? left : PAGE_BYTES - part.end;
    *shortcut_of(caller, kind) = (shortcut){.caller = caller,
                                            .run = shortcut_run,
                                            .site = site,
                                            .bytes = (uint16_t)bytes,
                                            .room = (uint16_t)(before + after),
                                            .mask = (1U << bytes) - 1,
                                            .begin = in->begin + offset - before,
                                            .page = part.page,
                                            .stamps = in->may_race ? part.page->stamps : NULL,
                                            .uses = uses};
}
