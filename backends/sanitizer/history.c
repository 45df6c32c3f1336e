#include "history.h"

#include "arena.h"

/* What the current operation has done on one page. */
typedef struct recent {
    struct recent *next;
    page *page;
    use *older; /* the page's uses before this operation; its own stand before them in the list */
    bool has_rivals; /* one of those is not ordered before it */
    uint64_t seen[ACCESS_KINDS][PAGE_WORDS];
} recent;

static moment now;
static operation current;
static recent *recents;

void history_begin(const checked_stream *stream, operation what)
{
    now = stream_advance(stream);
    current = what;
}

static bool is_empty(const use *self)
{
    static const uint64_t none[PAGE_WORDS];
    return memcmp(self->bytes, none, sizeof none) == 0;
}

void history_prune(piece part)
{
    for (use **link = &part.page->uses; *link;) {
        use *each = *link;
        if (moment_is_past(each->when) || is_empty(each)) {
            *link = each->next;
            free(each);
        } else {
            link = &each->next;
        }
    }
}

void history_forget(piece part)
{
    for (use *each = part.page->uses; each; each = each->next) {
        EACH_WORD(word, part)
            each->bytes[word] &= ~piece_mask(part, word);
    }
    history_prune(part);
}

__attribute__((noinline)) static recent *open_page(piece part)
{
    history_prune(part);
    recent *self = arena_take(sizeof *self);
    self->next = recents;
    self->page = part.page;
    self->older = part.page->uses;
    for (const use *each = self->older; each; each = each->next)
        self->has_rivals |= !moment_precedes(each->when, now.lane);
    return part.page->recent = recents = self;
}

static const use *find_rival(piece part, int kind, int *byte)
{
    for (const use *each = part.page->recent->older; each; each = each->next) {
        if (kinds_conflict(kind, each->kind) && !moment_precedes(each->when, now.lane) &&
            (*byte = piece_find(part, each->bytes)) >= 0)
            return each;
    }
    return NULL;
}

static use *find_own(const page *on, int kind, uint32_t site)
{
    for (use *each = on->uses; each != on->recent->older; each = each->next) {
        if (each->site == site && each->kind == kind)
            return each;
    }
    return NULL;
}

use_bitmaps history_bitmaps(const page *on, int kind, uint32_t site)
{
    if (on->recent->has_rivals)
        return (use_bitmaps){NULL, NULL};
    use *own = find_own(on, kind, site);
    return (use_bitmaps){on->recent->seen[kind], own ? own->bytes : NULL};
}

static use *own_use(page *on, int kind, uint32_t site)
{
    use *found = find_own(on, kind, site);
    if (found)
        return found;
    use *added = sanitizer_need(malloc(sizeof *added));
    *added = (use){.next = on->uses, .when = now, .what = current, .site = site, .kind = kind};
    return on->uses = added;
}

/* A byte is kept under the first site that reaches it, so a stencil's many reads cost one bitmap.
 */
const use *history_note(piece part, int kind, uint32_t site, int *byte)
{
    recent *self = part.page->recent ? part.page->recent : open_page(part);
    const use *rival = self->has_rivals ? find_rival(part, kind, byte) : NULL;
    if (rival)
        return rival;
    EACH_WORD(word, part) {
        const uint64_t fresh = piece_mask(part, word) & ~self->seen[kind][word];
        if (fresh) {
            own_use(part.page, kind, site)->bytes[word] |= fresh;
            self->seen[kind][word] |= fresh;
        }
    }
    return NULL;
}

/* Whatever would race with an older use of the stream races also with a newer one of its kind, or
 * with a newer write. Dropping the older keeps a long run without waits in bounded memory. */
static void supersede(const recent *self)
{
    for (use *each = self->older; each; each = each->next) {
        if (each->when.lane != now.lane)
            continue;
        const uint64_t *same = self->seen[each->kind], *written = self->seen[ACCESS_WRITE];
        for (uint32_t word = 0; word < PAGE_WORDS; ++word)
            each->bytes[word] &= ~(same[word] | written[word]);
    }
    history_prune((piece){self->page, 0, PAGE_BYTES});
}

void history_end(void)
{
    for (; recents; recents = recents->next) {
        supersede(recents);
        recents->page->recent = NULL;
    }
}
