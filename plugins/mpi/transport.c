#include "transport.h"

#include "agree.h"
#include "gpu_support.h"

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

typedef enum setting {
    SETTING_AUTO,
    SETTING_DIRECT,
    SETTING_STAGED,
    SETTING_COUNT
} setting;

static const char *const setting_names[SETTING_COUNT] = {"auto", "direct", "staged"};

/* What stands in the way of direct messages, with the most serious first. */
typedef enum obstacle {
    NO_ADDRESSES,
    DENIED,
    SWITCHED_OFF,
    UNDER_WSL,
    UNCONFIRMED,
    ON_THE_HOST,
    NO_OBSTACLE
} obstacle;

static const char *const obstacle_texts[NO_OBSTACLE] = {
    [NO_ADDRESSES] = "has a device whose memory has no addresses",
    [DENIED] = "has an MPI that says it cannot reach the device's memory",
    [SWITCHED_OFF] = "has an MPI whose support for the device's memory is switched off",
    [UNDER_WSL] = "runs under WSL, where direct transfers are unreliable",
    [UNCONFIRMED] =
        "has an MPI that does not say whether it can reach the device's memory in this run",
    [ON_THE_HOST] = "uses no GPU, so its MPI may not be ready for one"};

static tenon_status read_setting(setting *wanted)
{
    const char *value = secure_getenv(VARIABLE);
    *wanted = SETTING_AUTO;
    if (!value || !*value)
        return TENON_OK;
    for (int i = 0; i < SETTING_COUNT; ++i) {
        if (strcasecmp(value, setting_names[i]) == 0) {
            *wanted = (setting)i;
            return TENON_OK;
        }
    }
    return REFUSE(VARIABLE " is \"%s\", not auto, direct or staged", value);
}

static tenon_status probe_addresses(const comm_context *self, bool *has_addresses)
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

/* `mpi_setting` is as in gpu_support_find. */
static tenon_status find_obstacle(comm_context *self, obstacle *found, const char **mpi_setting)
{
    bool has_addresses = false;
    TRY(probe_addresses(self, &has_addresses));
    self->has_host_memory = has_addresses && self->device->kind == TENON_DEVICE_CPU;
    if (!has_addresses || self->has_host_memory) {
        *found = has_addresses ? ON_THE_HOST : NO_ADDRESSES;
        return TENON_OK;
    }
    TRY(cuda_context_find(self->info.device, &self->cuda));
    const bool entered = cuda_context_enter(&self->cuda);
    const gpu_support answer = gpu_support_find(self->device->backend, mpi_setting);
    cuda_context_leave(&self->cuda, entered);
    *found = answer == GPU_SUPPORT_ABSENT         ? DENIED
             : answer == GPU_SUPPORT_SWITCHED_OFF ? SWITCHED_OFF
             : is_under_wsl()                     ? UNDER_WSL
             : answer == GPU_SUPPORT_UNKNOWN      ? UNCONFIRMED
                                                  : NO_OBSTACLE;
    return TENON_OK;
}

static tenon_status check_setting(comm_context *self, setting *wanted, obstacle *mine)
{
    const char *mpi_setting = NULL;
    TRY(read_setting(wanted));
    TRY(find_obstacle(self, mine, &mpi_setting));
    if (*wanted == SETTING_DIRECT && *mine <= SWITCHED_OFF)
        return TENON_FAIL(TENON_ERROR_UNSUPPORTED,
                          VARIABLE
                          " is direct, but this rank, on %s, %s\nset it to auto or staged%s%s",
                          self->device->id, obstacle_texts[*mine],
                          mpi_setting ? ", or run with " : "", mpi_setting ? mpi_setting : "");
    return TENON_OK;
}

/* Gives the size from which messages go direct, and writes the reason. */
static uint64_t decide(comm_context *self, setting wanted, obstacle worst, int rank)
{
    char *reason = self->reason;
    const size_t room = sizeof self->reason;
    if (self->has_host_memory) {
        (void)snprintf(reason, room, "the device's memory is the host's, so nothing is staged");
        return 0;
    }
    if (wanted != SETTING_AUTO) {
        (void)snprintf(reason, room, VARIABLE " is %s", setting_names[wanted]);
        return wanted == SETTING_DIRECT ? 0 : UINT64_MAX;
    }
    if (worst != NO_OBSTACLE) {
        (void)snprintf(reason, room, "rank %d %s", rank, obstacle_texts[worst]);
        return UINT64_MAX;
    }
    (void)snprintf(reason, room,
                   "every rank's MPI confirms that it reaches the device's memory; messages under "
                   "%d MiB are staged, which is faster",
                   DIRECT_PAYS_FROM_BYTES >> 20);
    return DIRECT_PAYS_FROM_BYTES;
}

tenon_status transport_choose(comm_context *self)
{
    setting wanted = SETTING_AUTO;
    obstacle mine = NO_OBSTACLE;
    TRY(agree(self->communicator, check_setting(self, &wanted, &mine)));
    TRY(agree_on_text(self, setting_names[wanted], TENON_ERROR_INVALID_ARGUMENT, VARIABLE,
                      "have the launcher pass it to every rank"));
    struct {
        int obstacle, rank;
    } worst = {(int)mine, self->info.rank};
    TRY(CALL(MPI_Allreduce, MPI_IN_PLACE, &worst, 1, MPI_2INT, MPI_MINLOC, self->communicator));

    tenon_mpi_info *info = &self->info;
    info->direct_from_bytes = decide(self, wanted, (obstacle)worst.obstacle, worst.rank);
    info->transport =
        setting_names[info->direct_from_bytes == UINT64_MAX ? SETTING_STAGED : SETTING_DIRECT];
    info->reason = self->reason;
    tenon_log("rank %d has the %s transport: %s", info->rank, info->transport, info->reason);
    return TENON_OK;
}
