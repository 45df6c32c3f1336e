#include "packing.h"

#include "shapes.h"

#include <stdio.h>

enum {
    GPU_TILE_WORDS = 256,
    GROUP_ITEMS = 128,   /* two words a thread, so that more tiles run at once */
    CPU_TILE_RUNS = 128, /* rows; so few that they are still cached for the next tile */
    MOST_LEADING_ARGS = 7
};

TENON_STATIC_ASSERT(GPU_TILE_WORDS <= HALO_MOST_TILE_WORDS &&
                    CPU_TILE_RUNS * CPU_TILE_RUNS <= HALO_MOST_TILE_WORDS);

/* The real type of a complex one, whose parts are added separately. Any other type is its own. */
static tenon_type part_type(tenon_type type)
{
    return type == TENON_C64 ? TENON_F32 : type == TENON_C128 ? TENON_F64 : type;
}

static tenon_status find_kernel(const plan *self, const char *verb, tenon_type type,
                                tenon_kernel **kernel)
{
    char name[32];
    (void)snprintf(name, sizeof name, "%s_%s", verb, tenon_type_name(type));
    return tenon_kernel_get(self->comm->kernels, name, kernel);
}

static bool is_lone_field(const plan *self)
{
    return self->is_grid && self->data.fields == 1;
}

tenon_status packing_prepare(plan *self)
{
    const size_t part_bytes = tenon_type_size(part_type(self->data.type));
    self->word_type = TENON_U64;
    while (part_bytes % tenon_type_size(self->word_type) != 0)
        --self->word_type;
    self->cell_words =
        self->entry_bytes / self->data.fields / (int64_t)tenon_type_size(self->word_type);
    static const char *const verbs[][2] = {
        {"gather", "insert"}, {"pack", "unpack"}, {"pack_one", "unpack_one"}};
    const char *const *verb = verbs[self->is_grid + is_lone_field(self)];
    TRY(find_kernel(self, verb[0], self->word_type, &self->pack));
    return find_kernel(self, verb[1], self->word_type, &self->insert);
}

static tenon_type sum_type(const plan *self)
{
    return self->data.type <= TENON_U64 ? self->word_type : part_type(self->data.type);
}

tenon_status packing_prepare_to_add(plan *self)
{
    if (self->data.type > TENON_C128)
        return REFUSE("TENON_HALO_ADD cannot add %s, which is a struct",
                      tenon_type_name(self->data.type));
    return self->add ? TENON_OK : find_kernel(self, "add", sum_type(self), &self->add);
}

int64_t packing_tile_words(const plan *self, int64_t adjacent_words)
{
    if (self->comm->device->kind != TENON_DEVICE_CPU)
        return GPU_TILE_WORDS;
    return CPU_TILE_RUNS * (adjacent_words < CPU_TILE_RUNS ? adjacent_words : CPU_TILE_RUNS);
}

/* The arguments that come before the fields. */
static tenon_status leading_arguments(const plan *self, const side *end, bool unpacks,
                                      tenon_type type, tenon_arg *args, size_t *count)
{
    tenon_buffer pack_buffer = self->pack_buffer;
    tenon_arg *next = args;
    *next++ = TENON_ARG(end->table.count);
    if (!self->is_grid) {
        const int64_t entry_words = self->cell_words * self->data.fields;
        *next++ = TENON_ARG(self->cell_words);
        *next++ = TENON_ARG(entry_words);
        TRY(tenon_buffer_slice(pack_buffer, end->all.first * entry_words,
                               end->all.count * entry_words, &pack_buffer));
        TRY(tenon_buffer_view(pack_buffer, type, &pack_buffer));
    }
    *next++ = TENON_ARG(end->table);
    if (!self->is_grid && unpacks) {
        const int32_t has_chains = end->chains.count > 0;
        *next++ = TENON_ARG(has_chains);
        *next++ = tenon_arg_buffer(has_chains ? end->chains : end->table);
    }
    *next++ = TENON_ARG(pack_buffer);
    *count = (size_t)(next - args);
    return TENON_OK;
}

static tenon_status launch(plan *self, tenon_kernel *kernel, tenon_type type, bool unpacks)
{
    const side *end = &self->sides[plan_source(self->mode) ^ unpacks];
    if (end->table.count == 0)
        return TENON_OK;
    const int64_t tiles = end->table.count;
    if (is_lone_field(self))
        return TENON_LAUNCH(self->stream, kernel, tenon_groups(tiles, GROUP_ITEMS), tiles,
                            end->table, self->pack_buffer, self->fields[0]);
    tenon_arg args[MOST_LEADING_ARGS + 2 + HALO_BATCH];
    size_t leading = 0;
    TRY(leading_arguments(self, end, unpacks, type, args, &leading));
    const int64_t fields = self->data.fields;
    for (int64_t first = 0; first < fields; first += HALO_BATCH) {
        const int64_t batch = fields - first < HALO_BATCH ? fields - first : HALO_BATCH;
        tenon_arg *next = args + leading;
        *next++ = tenon_arg_signed(TENON_I32, first);
        *next++ = tenon_arg_signed(TENON_I32, batch);
        for (int64_t i = 0; i < HALO_BATCH; ++i) {
            tenon_buffer view = self->fields[first + (i < batch ? i : 0)];
            if (type != view.type)
                TRY(tenon_buffer_view(view, type, &view));
            *next++ = TENON_ARG(view);
        }
        const int64_t count = end->table.count * batch;
        TRY(tenon_launch(self->stream, kernel,
                         self->is_grid ? tenon_groups(count, GROUP_ITEMS) : tenon_items(count),
                         args, (size_t)(next - args)));
    }
    return TENON_OK;
}

tenon_status packing_pack(plan *self)
{
    return launch(self, self->pack, self->word_type, false);
}

tenon_status packing_unpack(plan *self)
{
    if (self->mode & TENON_HALO_ADD)
        return launch(self, self->add, sum_type(self), true);
    return launch(self, self->insert, self->word_type, true);
}
