#include "loops.h"

#include "objects.h"

#include <inttypes.h>

#define LAST_STAMP (UINT64_MAX >> SITE_BITS)

/* One pass through a loop, or with the kind TN_LOOP_NONE a stretch of code between outermost loops.
 */
typedef struct loop {
    int kind;
    uint32_t site;
    const char *names;
    int64_t extents[3];
    uint64_t number; /* among the outermost loops of its run, which is the same in every run */
    uint64_t first_stamp, first_visit;
    size_t first_group; /* its place in `groups` */
} loop;

typedef struct loop_list {
    loop *at;
    size_t count, capacity;
} loop_list;

/* The visit that a loop is in. */
typedef struct cursor {
    int64_t extents[2], indices[3];
    uint64_t visits, end; /* the numbers of the next visit, and of the first that is not its own */
} cursor;

position here;

static tn_share share;
static uint64_t loops_begun, next_stamp = 1;
static cursor outer, inner;

/* These turn a stamp back into indices. */
static loop_list outermost, item_loops; /* the item loops since the last barrier */
static uint64_t *groups;                /* each one's first stamp */
static size_t group_count, group_capacity;

static uint64_t take_stamp(uint64_t stamp)
{
    if (stamp >= LAST_STAMP)
        sanitizer_stop(TENON_FAIL(TENON_ERROR_UNSUPPORTED,
                                  "the sanitizer checks up to 2^%d visits in one launch",
                                  64 - SITE_BITS));
    next_stamp = next_stamp > stamp ? next_stamp : stamp + 1;
    return stamp;
}

static void begin_actor(int kind)
{
    here.stamp = here.group = here.phase = take_stamp(next_stamp);
    here.loop = kind;
}

static loop *add_loop(loop_list *list, int kind)
{
    list->at = sanitizer_grow(list->at, list->count, &list->capacity, sizeof *list->at);
    loop *added = &list->at[list->count++];
    *added = (loop){.kind = kind, .first_stamp = next_stamp, .first_group = group_count};
    return added;
}

static void begin_stretch(void)
{
    (void)add_loop(&outermost, TN_LOOP_NONE);
    begin_actor(TN_LOOP_NONE);
    here.shared_since = here.stamp;
    objects_clear_shared();
}

void loops_start(tn_share mine)
{
    const bool combines = mine.parts > 0 && mine.part == mine.parts;
    here = (position){.is_finishing = combines, .is_idle = !combines && mine.begin == mine.end};
    share = mine;
    loops_begun = 0;
    begin_stretch();
}

void loops_finish(void)
{
    free(outermost.at);
    free(item_loops.at);
    free(groups);
    outermost = item_loops = (loop_list){0};
    groups = NULL;
    group_count = group_capacity = 0;
    next_stamp = 1;
}

/* Divides as tn_split of tenon/dialect/threads.h does. */
static cursor cursor_over(const int64_t extents[3], uint64_t from, uint64_t to)
{
    __extension__ typedef unsigned __int128 wide;
    if (extents[0] <= 0 || extents[1] <= 0 || extents[2] <= 0)
        return (cursor){0};
    const uint64_t ni = (uint64_t)extents[0], nj = (uint64_t)extents[1];
    const uint64_t count = ni * nj * (uint64_t)extents[2];
    const uint64_t first = (uint64_t)((wide)count * from / TN_WHOLE);
    return (cursor){.extents = {extents[0], extents[1]},
                    .indices = {(int64_t)(first % ni) - 1, (int64_t)(first / ni % nj),
                                (int64_t)(first / ni / nj)},
                    .visits = first,
                    .end = (uint64_t)((wide)count * to / TN_WHOLE)};
}

void loops_begin(int kind, const char *names, const int64_t extents[3], uint32_t site)
{
    const bool is_items = kind == TN_LOOP_ITEMS;
    loop *added = add_loop(is_items ? &item_loops : &outermost, kind);
    added->site = site;
    added->names = names;
    memcpy(added->extents, extents, sizeof added->extents);
    if (is_items) {
        inner = cursor_over(extents, 0, TN_WHOLE);
        return;
    }
    outer = cursor_over(extents, share.begin, share.end);
    added->first_visit = outer.visits;
    added->number = loops_begun++;
}

static bool advance(cursor *at)
{
    if (++at->indices[0] == at->extents[0]) {
        at->indices[0] = 0;
        if (++at->indices[1] == at->extents[1]) {
            at->indices[1] = 0;
            ++at->indices[2];
        }
    }
    return at->visits++ < at->end;
}

static int64_t next_item(void)
{
    if (!advance(&inner)) {
        here.stamp = here.phase;
        here.loop = outermost.at[outermost.count - 1].kind;
        return -1;
    }
    here.stamp = take_stamp(here.phase + inner.visits);
    here.loop = TN_LOOP_ITEMS;
    here.has_items_behind = true;
    return inner.indices[0];
}

static void begin_group(void)
{
    groups = sanitizer_grow(groups, group_count, &group_capacity, sizeof *groups);
    groups[group_count++] = here.shared_since = here.stamp;
    here.has_items_behind = false;
    item_loops.count = 0;
    objects_clear_shared();
}

int64_t loops_next(int kind)
{
    if (kind == TN_LOOP_ITEMS)
        return next_item();
    if (!advance(&outer)) {
        begin_stretch();
        return -1;
    }
    begin_actor(kind);
    if (kind == TN_LOOP_GROUPS)
        begin_group();
    return outer.indices[0];
}

int64_t loops_index(int axis)
{
    return (here.loop == TN_LOOP_ITEMS ? &inner : &outer)->indices[axis];
}

void loops_barrier(void)
{
    if (here.loop != TN_LOOP_GROUPS)
        return;
    here.stamp = here.phase = take_stamp(next_stamp);
    item_loops.count = 0;
}

static const loop *outermost_of(uint64_t stamp)
{
    const loop *found = &outermost.at[outermost.count - 1];
    while (found->first_stamp > stamp)
        --found;
    return found;
}

/* Of an access since the last barrier. Unoptimised code lies in the order of its source, so that is
 * the last item loop to begin before the site. */
static const loop *item_loop_of(uint32_t site)
{
    const loop *found = NULL;
    for (const loop *each = item_loops.at; each < item_loops.at + item_loops.count; ++each) {
        if (each->site <= site && (!found || each->site > found->site))
            found = each;
    }
    return found ? found : item_loops.at;
}

relation loops_relate(uint64_t stamp, uint32_t site)
{
    const loop *theirs = outermost_of(stamp), *ours = outermost_of(here.stamp);
    if (theirs->kind == TN_LOOP_NONE || ours->kind == TN_LOOP_NONE)
        return RELATION_OUTSIDE;
    if (theirs->number != ours->number)
        return RELATION_LOOPS;
    if (ours->kind == TN_LOOP_FOR)
        return RELATION_VISITS;
    if (stamp < here.group)
        return RELATION_GROUPS;
    const bool in_one_loop = stamp != here.phase && here.loop == TN_LOOP_ITEMS &&
                             item_loop_of(site) == &item_loops.at[item_loops.count - 1];
    return in_one_loop ? RELATION_ITEMS : RELATION_NO_BARRIER;
}

/* Appends "i = 3, j = 4" for the visit of a loop that has this number. */
static void add_indices(const loop *in, uint64_t visit, char *text, size_t size)
{
    const char *name = in->names;
    for (int axis = 0; *name; ++axis) {
        const size_t length = strcspn(name, " "), used = strlen(text);
        (void)snprintf(text + used, size - used, "%s%.*s = %" PRIu64, used ? ", " : "where ",
                       (int)length, name, visit % (uint64_t)in->extents[axis]);
        visit /= (uint64_t)in->extents[axis];
        name += length + (name[length] == ' ');
    }
}

/* Writes the indices of the outermost loop, and tells whether that visits groups. */
static bool describe_outermost(uint64_t stamp, char *text, size_t size)
{
    const loop *in = outermost_of(stamp);
    *text = 0;
    if (in->kind == TN_LOOP_NONE) {
        (void)snprintf(text, size, "outside the loops");
        return false;
    }
    uint64_t visit = stamp - in->first_stamp;
    if (in->kind == TN_LOOP_GROUPS) {
        size_t group = group_count - 1;
        while (groups[group] > stamp)
            --group;
        visit = group - in->first_group;
    }
    add_indices(in, in->first_visit + visit, text, size);
    return in->kind == TN_LOOP_GROUPS;
}

static void add_item(const loop *in, uint64_t stamp, char *text, size_t size)
{
    if (in && stamp > here.phase)
        add_indices(in, stamp - here.phase - 1, text, size);
    else
        (void)snprintf(text + strlen(text), size - strlen(text), ", outside the item loops");
}

void loops_describe(uint64_t stamp, uint32_t site, char *text, size_t size)
{
    if (describe_outermost(stamp, text, size) && stamp >= here.phase)
        add_item(item_loop_of(site), stamp, text, size);
}

void loops_describe_here(char *text, size_t size)
{
    if (describe_outermost(here.stamp, text, size))
        add_item(item_loops.count ? &item_loops.at[item_loops.count - 1] : NULL, here.stamp, text,
                 size);
}
