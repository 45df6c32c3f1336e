#include "transport.h"

#include "agree.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/utsname.h>

#define VARIABLE "TENON_MPI_TRANSPORT"

enum {
    /* A direct message has a high fixed cost, and a staged one a high cost for each byte. With
     * ranks that share a GPU, staging still wins at 1 MiB, and has lost at this size. */
    DIRECT_PAYS_FROM_BYTES = 4 << 20
};

typedef enum wish {
    WISH_AUTO,
    WISH_DIRECT,
    WISH_STAGED,
    WISH_COUNT
} wish;

static const char *const wish_names[WISH_COUNT] = {"auto", "direct", "staged"};

/* What stands in the way of direct messages, with the gravest first. */
typedef enum obstacle {
    NO_ADDRESSES,
    DENIED,
    UNDER_WSL,
    UNCONFIRMED,
    ON_THE_HOST,
    NO_OBSTACLE
} obstacle;

static const char *const obstacle_texts[NO_OBSTACLE] = {
    [NO_ADDRESSES] = "has a device whose memory has no addresses",
    [DENIED] = "has an MPI that says it cannot reach the device's memory",
    [UNDER_WSL] = "runs under WSL, where direct transfers are unreliable",
    [UNCONFIRMED] = "has an MPI that does not say whether it can reach the device's memory",
    [ON_THE_HOST] = "uses no GPU, so its MPI may not be ready for one"};

static tenon_status read_wish(wish *wanted)
{
    const char *value = secure_getenv(VARIABLE);
    *wanted = WISH_AUTO;
    if (!value || !*value)
        return TENON_OK;
    for (int i = 0; i < WISH_COUNT; ++i) {
        if (strcasecmp(value, wish_names[i]) == 0) {
            *wanted = (wish)i;
            return TENON_OK;
        }
    }
    return REFUSE(VARIABLE " is \"%s\", not auto, direct or staged", value);
}

static tenon_status probe_addresses(const team *self, bool *has_addresses)
{
    tenon_stream *stream = tenon_device_stream(self->info.device);
    tenon_buffer probe;
    void *address = NULL;
    TRY(tenon_alloc(stream, "halo messages", TENON_U8, 1, &probe));
    *has_addresses = tenon_buffer_native(stream, probe, &address, NULL) == TENON_OK;
    return tenon_free(stream, probe);
}

static bool is_under_wsl(void)
{
    struct utsname system;
    return uname(&system) == 0 &&
           (strcasestr(system.release, "microsoft") || strstr(system.release, "WSL"));
}

static tenon_status find_obstacle(team *self, obstacle *found)
{
    bool has_addresses = false;
    TRY(probe_addresses(self, &has_addresses));
    self->has_host_memory = has_addresses && self->device->kind == TENON_DEVICE_CPU;
    if (!has_addresses || self->has_host_memory) {
        *found = has_addresses ? ON_THE_HOST : NO_ADDRESSES;
        return TENON_OK;
    }
    TRY(context_find(self->info.device, &self->context));
    const bool entered = context_enter(&self->context);
    const awareness answer = library_awareness(self->device->backend);
    context_leave(&self->context, entered);
    *found = answer == AWARENESS_DENIED    ? DENIED
             : is_under_wsl()              ? UNDER_WSL
             : answer == AWARENESS_UNKNOWN ? UNCONFIRMED
                                           : NO_OBSTACLE;
    return TENON_OK;
}

static tenon_status check_wish(team *self, wish *wanted, obstacle *mine)
{
    TRY(read_wish(wanted));
    TRY(find_obstacle(self, mine));
    if (*wanted == WISH_DIRECT && *mine <= DENIED)
        return TENON_FAIL(TENON_ERROR_UNSUPPORTED,
                          VARIABLE " is direct, but this rank, on %s, %s\nset it to auto or staged",
                          self->device->id, obstacle_texts[*mine]);
    return TENON_OK;
}

/* Gives the size from which messages go direct, and writes the reason. */
static uint64_t decide(team *self, wish wanted, obstacle gravest, int rank)
{
    char *reason = self->reason;
    const size_t room = sizeof self->reason;
    if (self->has_host_memory) {
        (void)snprintf(reason, room, "the device's memory is the host's, so nothing is staged");
        return 0;
    }
    if (wanted != WISH_AUTO) {
        (void)snprintf(reason, room, VARIABLE " is %s", wish_names[wanted]);
        return wanted == WISH_DIRECT ? 0 : UINT64_MAX;
    }
    if (gravest != NO_OBSTACLE) {
        (void)snprintf(reason, room, "rank %d %s", rank, obstacle_texts[gravest]);
        return UINT64_MAX;
    }
    (void)snprintf(reason, room,
                   "every rank's MPI confirms that it reaches the device's memory; messages under "
                   "%d MiB are staged, which is faster",
                   DIRECT_PAYS_FROM_BYTES >> 20);
    return DIRECT_PAYS_FROM_BYTES;
}

tenon_status transport_choose(team *self)
{
    wish wanted = WISH_AUTO;
    obstacle mine = NO_OBSTACLE;
    TRY(agree(self->communicator, check_wish(self, &wanted, &mine)));
    TRY(agree_on_text(self, wish_names[wanted], TENON_ERROR_INVALID_ARGUMENT, VARIABLE,
                      "have the launcher pass it to every rank"));
    struct {
        int obstacle, rank;
    } gravest = {(int)mine, self->info.rank};
    TRY(CALL(MPI_Allreduce, MPI_IN_PLACE, &gravest, 1, MPI_2INT, MPI_MINLOC, self->communicator));

    tenon_mpi_info *info = &self->info;
    info->direct_from_bytes = decide(self, wanted, (obstacle)gravest.obstacle, gravest.rank);
    info->transport = wish_names[info->direct_from_bytes == UINT64_MAX ? WISH_STAGED : WISH_DIRECT];
    info->reason = self->reason;
    tenon_log("rank %d has the %s transport: %s", info->rank, info->transport, info->reason);
    return TENON_OK;
}
