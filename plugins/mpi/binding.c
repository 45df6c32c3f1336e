#include "binding.h"

#include "agree.h"
#include "assignment.h"

#include <tenon/inspect.h>

#include <stdlib.h>
#include <string.h>

enum {
    MOST_CANDIDATES = 64
};

/* The devices that this rank could take. */
typedef struct candidates {
    const tenon_device_list *list; /* null if the application gave its own */
    const tenon_device_info *devices[MOST_CANDIDATES];
    device_key keys[MOST_CANDIDATES];
    int count;
} candidates;

/* Identifies a physical device across processes. An index would not do, since it depends on
 * variables such as CUDA_VISIBLE_DEVICES. A CPU has the zero key under every backend. */
static device_key key_of(const tenon_device_info *device)
{
    static const device_key host = {{0}};
    device_key key = host;
    if (device->kind == TENON_DEVICE_CPU)
        return key;
    memcpy(key.bytes, device->uuid, sizeof key.bytes);
    if (memcmp(&key, &host, sizeof key) == 0) {
        const uint64_t digests[2] = {digest_add(0, device->id, strlen(device->id)),
                                     digest_add(0, device->name, strlen(device->name))};
        memcpy(key.bytes, digests, sizeof key.bytes);
    }
    return key;
}

static void add_candidate(candidates *mine, const tenon_device_info *device)
{
    mine->devices[mine->count] = device;
    mine->keys[mine->count++] = key_of(device);
}

static tenon_status list_candidates(const device_request *request, candidates *mine)
{
    if (request->is_given) {
        const tenon_device_info *given = tenon_device_describe(request->device);
        if (!given)
            return request->device ? TENON_ERROR_STALE_HANDLE : TENON_ERROR_INVALID_ARGUMENT;
        add_candidate(mine, given);
        return TENON_OK;
    }
    TRY(tenon_list_devices(request->selector, &mine->list));
    /* A backend may list a CPU after its GPUs, where one rank would hold all the others back. */
    const tenon_device_info *first = mine->list->devices[0];
    for (size_t i = 0; i < mine->list->count && mine->count < MOST_CANDIDATES; ++i) {
        const tenon_device_info *device = mine->list->devices[i];
        if (device->kind == first->kind && device->has_fp64 >= first->has_fp64)
            add_candidate(mine, device);
    }
    return TENON_OK;
}

static tenon_status check_backends(const comm_context *self, const candidates *mine)
{
    int chose_by_auto = NO_RANK;
    TRY(agree_on_lowest(self->communicator, mine->list && mine->list->is_auto, &chose_by_auto));
    if (chose_by_auto == NO_RANK)
        return TENON_OK;
    return agree_on_text(self, mine->devices[0]->backend, TENON_ERROR_ARCH_CONFLICT, "the backend",
                         "under \"auto\" all ranks must find the same one: run tenon info on both "
                         "nodes, or name each rank's backend in TENON_BACKEND to mix them");
}

/* Gathers the candidates of all ranks on the node, and assigns them. `counts` has room for 2 *
 * (ranks + 1) zeroed integers, and `all` for MOST_CANDIDATES keys from each rank. */
static tenon_status gather_and_assign(comm_context *self, MPI_Comm node, const candidates *mine,
                                      int *counts, device_key *all, int *choice)
{
    const int ranks = self->info.node_size, bytes = mine->count * (int)sizeof *all;
    int *starts = counts + ranks + 1;
    TRY(CALL(MPI_Allgather, &bytes, 1, MPI_INT, counts, 1, MPI_INT, node));
    for (int rank = 0; rank < ranks; ++rank)
        starts[rank + 1] = starts[rank] + counts[rank];
    TRY(CALL(MPI_Allgatherv, mine->keys, bytes, MPI_BYTE, all, counts, starts, MPI_BYTE, node));
    for (int rank = 0; rank <= ranks; ++rank)
        starts[rank] /= (int)sizeof *all;
    return assign_devices(all, starts, ranks, self->info.node_rank, choice, &self->info.sharers);
}

static tenon_status choose(comm_context *self, const candidates *mine, int *choice)
{
    MPI_Comm node = MPI_COMM_NULL;
    TRY(agree(self->communicator, CALL(MPI_Comm_split_type, self->communicator,
                                       MPI_COMM_TYPE_SHARED, 0, MPI_INFO_NULL, &node)));
    (void)MPI_Comm_rank(node, &self->info.node_rank);
    (void)MPI_Comm_size(node, &self->info.node_size);
    const size_t ranks = (size_t)self->info.node_size;
    int *counts = calloc(2 * (ranks + 1), sizeof *counts);
    device_key *all = calloc(ranks, sizeof mine->keys);
    tenon_status status =
        agree(self->communicator, counts && all ? TENON_OK : NO_MEMORY("the node's devices"));
    if (status == TENON_OK && counts && all)
        status =
            agree(self->communicator, gather_and_assign(self, node, mine, counts, all, choice));
    free(counts);
    free(all);
    (void)MPI_Comm_free(&node);
    return status;
}

static tenon_status bind(comm_context *self, const device_request *request, candidates *mine)
{
    int choice = 0;
    TRY(agree(self->communicator, list_candidates(request, mine)));
    TRY(check_backends(self, mine));
    TRY(choose(self, mine, &choice));
    self->owns_device = !request->is_given;
    self->info.device = request->device;
    TRY(agree(self->communicator,
              self->owns_device ? tenon_device_open(mine->devices[choice]->id, &self->info.device)
                                : TENON_OK));
    self->device = tenon_device_describe(self->info.device);
    tenon_log("rank %d of %d is on %s, which %d of the node's %d ranks use", self->info.rank,
              self->info.size, self->device->id, self->info.sharers, self->info.node_size);
    return TENON_OK;
}

tenon_status binding_open(comm_context *self, const device_request *request)
{
    candidates mine = {0};
    const tenon_status status = bind(self, request, &mine);
    tenon_report_release(mine.list);
    return status;
}
