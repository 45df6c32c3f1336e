/* Every address at which some access begins or ends is a cut. The sorted cuts divide memory into
 * intervals, and each access covers a whole number of them. Neighbouring intervals that have the
 * same last writer and the same readers since form a run, whose record is stored at the cut where
 * it ends. An access splits runs at its two ends, and a write merges all that it covers. */
#include "graph/hazards.h"

enum {
    /* The most readers of one run, or runs under one read, that are tracked one by one. More
     * readers get a proxy, and a read of more runs is treated as a write. */
    MAX_TRACKED = 128,
    /* The depth of `ends`: six levels of 64-bit words cover every 32-bit index. */
    LEVELS = 6
};

#define NO_READER UINT32_MAX

struct cut {
    uintptr_t space;
    uint64_t at;
};

/* A node in a run's list of readers, latest first. When a run is split, its parts share the list so
 * far. */
struct reader {
    uint32_t step, earlier;
    uint32_t proxy; /* a step that depends on this reader and all the earlier ones, or NO_STEP */
};

struct run {
    uint32_t writer, latest_reader;
};

struct hazards {
    ARRAY(struct cut) cuts;
    ARRAY(struct reader) readers;
    struct run *runs;       /* indexed by the cut at which each run ends */
    uint64_t *ends[LEVELS]; /* see add_end */

    uint32_t step; /* the one whose dependencies are being found */
    step_list *found;
};

static int compare_cuts(const void *left, const void *right)
{
    const struct cut *a = left;
    const struct cut *b = right;
    return a->space != b->space ? (a->space > b->space) - (a->space < b->space)
                                : (a->at > b->at) - (a->at < b->at);
}

static uint32_t find_cut(const struct hazards *self, const void *space, uint64_t at)
{
    const struct cut wanted = {(uintptr_t)space, at};
    const struct cut *found =
        bsearch(&wanted, self->cuts.at, self->cuts.count, sizeof wanted, compare_cuts);
    return (uint32_t)(found - self->cuts.at);
}

/* `ends` is the set of cuts at which a run ends, as a hierarchical bitmap. Level 0 has a bit for
 * each cut, and each higher level a bit for each nonzero word of the one below. */
static void add_end(struct hazards *self, uint64_t cut)
{
    for (int level = 0; level < LEVELS; ++level, cut /= 64)
        self->ends[level][cut / 64] |= (uint64_t)1 << cut % 64;
}

static void remove_end(struct hazards *self, uint64_t cut)
{
    for (int level = 0; level < LEVELS; ++level, cut /= 64) {
        if (self->ends[level][cut / 64] &= ~((uint64_t)1 << cut % 64))
            return;
    }
}

/* The first cut from `cut` on at which a run ends. There is always one, since a sentinel lies past
 * the last cut. */
static uint32_t next_end(const struct hazards *self, uint64_t cut)
{
    int level = 0;
    for (; !(self->ends[level][cut / 64] >> cut % 64); ++level)
        cut = cut / 64 + 1;
    cut += (uint64_t)__builtin_ctzll(self->ends[level][cut / 64] >> cut % 64);
    while (level-- > 0)
        cut = 64 * cut + (uint64_t)__builtin_ctzll(self->ends[level][cut]);
    return (uint32_t)cut;
}

/* Makes a run end at `cut`. Both parts keep the history of the run that was there. */
static void split(struct hazards *self, uint32_t cut)
{
    self->runs[cut] = self->runs[next_end(self, cut)];
    add_end(self, cut);
}

static tenon_status depend_on(struct hazards *self, uint32_t step)
{
    return step == NO_STEP || step == self->step ? TENON_OK : ARRAY_PUSH(*self->found, step);
}

static tenon_status depend_on_readers(struct hazards *self, uint32_t latest)
{
    struct reader *readers = self->readers.at;
    uint32_t count = 0;
    uint32_t at = latest;
    for (; at != NO_READER && readers[at].proxy == NO_STEP; at = readers[at].earlier, ++count)
        TRY(depend_on(self, readers[at].step));
    for (uint32_t each = latest; count > MAX_TRACKED && each != at; each = readers[each].earlier)
        readers[each].proxy = self->step;
    return at == NO_READER ? TENON_OK : depend_on(self, readers[at].proxy);
}

static tenon_status note_write(struct hazards *self, uint32_t begin, uint32_t end)
{
    for (uint32_t at = begin; at < end;) {
        at = next_end(self, at + 1);
        TRY(depend_on(self, self->runs[at].writer));
        TRY(depend_on_readers(self, self->runs[at].latest_reader));
        if (at < end)
            remove_end(self, at);
    }
    self->runs[end] = (struct run){self->step, NO_READER};
    return TENON_OK;
}

static tenon_status note_read(struct hazards *self, uint32_t begin, uint32_t end)
{
    uint32_t count = 0;
    for (uint32_t at = begin; at < end; at = next_end(self, at + 1)) {
        if (++count > MAX_TRACKED)
            return note_write(self, begin, end);
    }
    for (uint32_t at = begin; at < end;) {
        at = next_end(self, at + 1);
        struct run *run = &self->runs[at];
        TRY(depend_on(self, run->writer));
        TRY(ARRAY_PUSH(self->readers, (struct reader){self->step, run->latest_reader, NO_STEP}));
        run->latest_reader = self->readers.count - 1;
    }
    return TENON_OK;
}

tenon_status hazards_find(struct hazards *hazards, const struct step *step, uint32_t index,
                          step_list *found)
{
    hazards->step = index;
    hazards->found = found;
    found->count = 0;
    for (uint32_t i = 0; i < step->access_count; ++i) {
        const struct footprint *footprint = &step->accesses[i].footprint;
        const uint32_t begin = find_cut(hazards, footprint->space, footprint->begin);
        const uint32_t end = find_cut(hazards, footprint->space, footprint->end);
        if (begin == end)
            continue;
        split(hazards, begin);
        split(hazards, end);
        TRY(step->accesses[i].writes ? note_write(hazards, begin, end)
                                     : note_read(hazards, begin, end));
    }
    return TENON_OK;
}

/* Collects the cuts. Most accesses repeat the previous one to the same buffer, and are skipped so
 * that there is less to sort. `latest` holds that previous access for each resource, and then one
 * for scratch memory. */
static tenon_status gather_cuts(struct hazards *self, const struct graph *graph,
                                struct footprint *latest)
{
    for (uint32_t i = 0; i < graph->steps.count; ++i) {
        const struct step *step = graph->steps.at[i];
        for (uint32_t j = 0; j < step->access_count; ++j) {
            const struct footprint *each = &step->accesses[j].footprint;
            const uint32_t resource = step->accesses[j].resource;
            struct footprint *before =
                &latest[resource == MAP_ABSENT ? graph->resources.count : resource];
            if (memcmp(before, each, sizeof *each) == 0)
                continue;
            *before = *each;
            TRY(ARRAY_PUSH(self->cuts, (struct cut){(uintptr_t)each->space, each->begin}));
            TRY(ARRAY_PUSH(self->cuts, (struct cut){(uintptr_t)each->space, each->end}));
        }
    }
    return TENON_OK;
}

static tenon_status sort_cuts(struct hazards *self, const struct graph *graph)
{
    struct footprint *latest = calloc(graph->resources.count + 1, sizeof *latest);
    const tenon_status status = latest ? gather_cuts(self, graph, latest) : FAIL_NO_MEMORY();
    free(latest);
    if (status != TENON_OK || self->cuts.count == 0)
        return status;
    qsort(self->cuts.at, self->cuts.count, sizeof *self->cuts.at, compare_cuts);
    uint32_t distinct = 1;
    for (uint32_t i = 1; i < self->cuts.count; ++i) {
        if (compare_cuts(&self->cuts.at[i], &self->cuts.at[distinct - 1]) != 0)
            self->cuts.at[distinct++] = self->cuts.at[i];
    }
    self->cuts.count = distinct;
    return TENON_OK;
}

tenon_status hazards_create(const struct graph *graph, struct hazards **hazards)
{
    struct hazards *self = *hazards = calloc(1, sizeof *self);
    if (!self)
        return FAIL_NO_MEMORY();
    TRY(sort_cuts(self, graph));
    const uint64_t last = self->cuts.count;
    self->runs = calloc(last + 1, sizeof *self->runs);
    if (!self->runs)
        return FAIL_NO_MEMORY();
    for (int level = 0; level < LEVELS; ++level) {
        self->ends[level] = calloc((last >> 6 * (level + 1)) + 1, sizeof(uint64_t));
        if (!self->ends[level])
            return FAIL_NO_MEMORY();
    }
    self->runs[last] = (struct run){NO_STEP, NO_READER};
    add_end(self, last);
    return TENON_OK;
}

void hazards_destroy(struct hazards *hazards)
{
    if (!hazards)
        return;
    for (int level = 0; level < LEVELS; ++level)
        free(hazards->ends[level]);
    free(hazards->runs);
    free(hazards->readers.at);
    free(hazards->cuts.at);
    free(hazards);
}
