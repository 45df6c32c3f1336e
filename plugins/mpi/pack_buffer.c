#include "pack_buffer.h"

enum {
    /* From this size on, an upload goes on a separate stream, to overlap with the application's
     * work. */
    UPLOAD_STREAM_FROM_BYTES = 1 << 20
};

typedef enum transport {
    STAGED,
    DIRECT,
    OWN
} transport;

static transport transport_of(const plan *self, const route *path, int which)
{
    const tenon_mpi_info *info = &self->comm->info;
    if (path->rank == info->rank)
        return OWN;
    const uint64_t bytes = (uint64_t)path->cells[which] * (uint64_t)self->entry_bytes;
    return bytes >= info->direct_from_bytes ? DIRECT : STAGED;
}

/* Lays out the routes that have the `wanted` transport, from entry `first` on. */
static span place(plan *self, int which, transport wanted, int64_t first)
{
    span placed = {first, 0};
    for (size_t i = 0; i < self->route_count; ++i) {
        route *path = &self->routes[i];
        if (transport_of(self, path, which) == wanted) {
            path->first[which] = first + placed.count;
            placed.count += path->cells[which];
        }
    }
    return placed;
}

static int64_t end_of(span run)
{
    return run.first + run.count;
}

static tenon_status check_size(const plan *self)
{
    int64_t room = INT64_MAX / 2 / self->entry_bytes;
    for (size_t i = 0; i < self->route_count; ++i) {
        for (int which = 0; which < SIDES; ++which) {
            if ((room -= self->routes[i].cells[which]) < 0)
                return REFUSE("the size of the plan's messages overflows");
        }
    }
    return TENON_OK;
}

static void lay_out(plan *self)
{
    side *sent = &self->sides[SENT], *received = &self->sides[RECEIVED];
    sent->staged = place(self, SENT, STAGED, 0);
    const span leaving = place(self, SENT, DIRECT, end_of(sent->staged));
    const span own = place(self, SENT, OWN, end_of(leaving));
    (void)place(self, RECEIVED, OWN, own.first);
    const span arriving = place(self, RECEIVED, DIRECT, end_of(own));
    received->staged = place(self, RECEIVED, STAGED, end_of(arriving));
    sent->all = (span){0, end_of(own)};
    received->all = (span){own.first, end_of(received->staged) - own.first};

    tenon_halo_info *info = &self->info;
    info->neighbours = self->route_count - (own.count > 0);
    info->direct_bytes = (leaving.count + arriving.count) * self->entry_bytes;
    info->staged_bytes = (sent->staged.count + received->staged.count) * self->entry_bytes;
    info->own_bytes = own.count * self->entry_bytes;
}

static tenon_status prepare_staging(plan *self, tenon_buffer bytes)
{
    comm_context *comm = self->comm;
    tenon_device *device = comm->info.device;
    TRY(pinned_take(&comm->pinned_cache, device, self->info.staged_bytes, &self->pinned));
    self->info.host_bytes += self->info.staged_bytes;
    char *pinned = self->pinned.memory;
    for (side *each = self->sides; each < self->sides + SIDES; ++each) {
        TRY(tenon_buffer_slice(bytes, each->staged.first * self->entry_bytes,
                               each->staged.count * self->entry_bytes, &each->staged_bytes));
        each->pinned = pinned;
        pinned += each->staged_bytes.count;
    }
    if (self->sides[RECEIVED].staged_bytes.count < UPLOAD_STREAM_FROM_BYTES)
        return TENON_OK;
    if (!comm->upload_stream)
        TRY(tenon_stream_create(device, &comm->upload_stream));
    return tenon_event_create(device, &self->uploaded);
}

tenon_status pack_buffer_prepare(plan *self)
{
    TRY(check_size(self));
    lay_out(self);
    tenon_stream *stream = plan_own_stream(self);
    const int64_t entries = end_of(self->sides[RECEIVED].all);
    tenon_buffer bytes;
    TRY(tenon_alloc(stream, "halo messages", self->word_type,
                    entries * self->cell_words * self->data.fields, &self->pack_buffer));
    TRY(tenon_buffer_view(self->pack_buffer, TENON_U8, &bytes));
    self->info.device_bytes += (uint64_t)bytes.count;
    if (self->info.direct_bytes > 0) {
        void *address = NULL;
        TRY(tenon_buffer_native(stream, self->pack_buffer, &address, NULL));
        self->pack_buffer_address = address;
    }
    if (self->info.staged_bytes > 0)
        TRY(prepare_staging(self, bytes));
    return self->comm->has_host_memory
               ? TENON_OK
               : tenon_event_create(self->comm->info.device, &self->unpacked);
}

char *pack_buffer_message(const plan *self, const route *path, int which)
{
    const side *end = &self->sides[which];
    if (transport_of(self, path, which) == DIRECT)
        return self->pack_buffer_address + path->first[which] * self->entry_bytes;
    return end->pinned + (path->first[which] - end->staged.first) * self->entry_bytes;
}

tenon_status pack_buffer_release(plan *self)
{
    comm_context *comm = self->comm;
    tenon_failure first =
        tenon_failure_begin(self->has_unpacked ? tenon_event_sync(self->unpacked) : TENON_OK);
    tenon_failure_keep(&first, tenon_event_destroy(self->unpacked));
    tenon_failure_keep(&first, tenon_event_destroy(self->uploaded));
    tenon_failure_keep(&first,
                       pinned_give_back(&comm->pinned_cache, comm->info.device, self->pinned));
    const tenon_buffer buffers[] = {self->pack_buffer, self->sides[SENT].table,
                                    self->sides[SENT].chains, self->sides[RECEIVED].table,
                                    self->sides[RECEIVED].chains};
    for (size_t i = 0; i < sizeof buffers / sizeof *buffers; ++i)
        tenon_failure_keep(&first, tenon_free(plan_own_stream(self), buffers[i]));
    return tenon_failure_end(&first);
}
