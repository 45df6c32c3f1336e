/* Each rank owns a run of the patches. Tenon's calls report their failures; one of a plain MPI call
 * ends the job, which is MPI's default. */
#include "../ranks.h"

#include "../launcher.h"

#include <tenon/mpi.h>

#include <limits.h>
#include <math.h>

static int rank, size;
static tenon_mpi *mpi;
static tenon_halo *halo;

tenon_status ranks_start(char **argv)
{
    (void)argv;
    int granted = 0;
    MPI_Init_thread(NULL, NULL, MPI_THREAD_FUNNELED, &granted);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    MPI_Comm_size(MPI_COMM_WORLD, &size);
    if (launcher_size() > size)
        return REFUSE("the launcher started %ld processes, and MPI sees %d\n"
                      "use the launcher of " TENON_MPI_ABI ", which this program was built for",
                      launcher_size(), size);
    return TENON_OK;
}

void ranks_stop(void)
{
    MPI_Finalize();
}

bool ranks_is_first(void)
{
    return rank == 0;
}

tenon_status ranks_follow_first(tenon_status status)
{
    MPI_Bcast(&status, 1, MPI_INT32_T, 0, MPI_COMM_WORLD);
    return status;
}

tenon_status ranks_open(const char *selector, tenon_device **device)
{
    TRY(tenon_mpi_open(MPI_COMM_WORLD, selector, &mpi));
    *device = tenon_mpi_describe(mpi)->device;
    return TENON_OK;
}

tenon_status ranks_close(tenon_device *device)
{
    (void)device;
    return tenon_mpi_close(mpi);
}

tenon_status ranks_load(tenon_device *device, const char *plugin, tenon_module **module)
{
    (void)device;
    return tenon_mpi_module_load(mpi, plugin, module);
}

tenon_status ranks_agree(tenon_status status)
{
    return tenon_mpi_agree(mpi, status);
}

/* Rounds up, so that the first rank always has a patch. */
static share share_of(int owner, int64_t patch_count)
{
    const int64_t first = (patch_count * owner + size - 1) / size;
    return (share){first, (patch_count * (owner + 1) + size - 1) / size - first};
}

static int owner_of(int64_t patch, int64_t patch_count)
{
    return (int)(patch * size / patch_count);
}

share ranks_share(int64_t patch_count)
{
    return share_of(rank, patch_count);
}

/* Lists for every rank, one after the other. */
typedef struct lists {
    int *counts, *starts;
    int64_t *values;
} lists;

typedef struct connection {
    lists asked, sent; /* of each owner, and by each reader: offsets in the owner's state */
    int64_t *received; /* where the values of `asked` go */
    tenon_halo_neighbour *neighbours;
} connection;

static tenon_status allocate_values(lists *self)
{
    int64_t total = 0;
    ALLOCATE(self->starts, size);
    for (int other = 0; other < size && total <= INT_MAX; total += self->counts[other++])
        self->starts[other] = (int)total;
    if (total > INT_MAX)
        return REFUSE("a rank's border has more than %d values; use more ranks", INT_MAX);
    ALLOCATE(self->values, total);
    return TENON_OK;
}

static tenon_status sort_by_owner(connection *self, int64_t patch_count, int64_t patch_values,
                                  const import *imports, int64_t count)
{
    lists *asked = &self->asked;
    if (patch_count > INT_MAX || count > INT_MAX)
        return REFUSE("the grid has more patches, or a border more values, than MPI can count");
    ALLOCATE(asked->counts, size);
    ALLOCATE(self->sent.counts, size);
    ALLOCATE(self->neighbours, size);
    ALLOCATE(self->received, count);
    for (int64_t i = 0; i < count; ++i)
        ++asked->counts[owner_of(imports[i].from / patch_values, patch_count)];
    TRY(allocate_values(asked));
    for (int64_t i = 0; i < count; ++i) {
        const int owner = owner_of(imports[i].from / patch_values, patch_count);
        const int64_t at = asked->starts[owner] + self->neighbours[owner].receive_count++;
        asked->values[at] = imports[i].from - share_of(owner, patch_count).first * patch_values;
        self->received[at] = imports[i].to;
    }
    return TENON_OK;
}

static tenon_status tell_owners(connection *self, int64_t state_values)
{
    lists *asked = &self->asked, *sent = &self->sent;
    MPI_Alltoall(asked->counts, 1, MPI_INT, sent->counts, 1, MPI_INT, MPI_COMM_WORLD);
    TRY(ranks_agree(allocate_values(sent)));
    MPI_Alltoallv(asked->values, asked->counts, asked->starts, MPI_INT64_T, sent->values,
                  sent->counts, sent->starts, MPI_INT64_T, MPI_COMM_WORLD);
    for (int other = 0; other < size; ++other)
        self->neighbours[other] = (tenon_halo_neighbour){
            other, sent->counts[other], asked->counts[other], sent->values + sent->starts[other],
            self->received + asked->starts[other]};
    return tenon_halo_create_lists(mpi, state_values, self->neighbours, (size_t)size,
                                   (tenon_halo_data){.type = TENON_F64}, &halo);
}

tenon_status ranks_connect(int64_t patch_count, int64_t patch_values, int64_t state_values,
                           const import *imports, int64_t import_count)
{
    connection self = {0};
    const tenon_status own = sort_by_owner(&self, patch_count, patch_values, imports, import_count);
    tenon_status status = ranks_agree(own);
    if (!status && !own)
        status = tell_owners(&self, state_values);
    void *arrays[] = {self.asked.counts, self.asked.starts, self.asked.values, self.sent.counts,
                      self.sent.starts,  self.sent.values,  self.received,     self.neighbours};
    for (size_t i = 0; i < sizeof arrays / sizeof *arrays; ++i)
        free(arrays[i]);
    return status;
}

tenon_status ranks_begin(tenon_stream *stream, tenon_buffer state)
{
    return tenon_halo_begin(stream, halo, TENON_HALO_INSERT, &state, 1);
}

tenon_status ranks_end(void)
{
    return tenon_halo_end(halo);
}

tenon_status ranks_largest(tenon_status status, double *speed)
{
    /* MPI_MAX may drop a NaN. A rank that only missed a message leaves it to its neighbour to say
     * why. */
    const bool is_cause = status && status != TENON_ERROR_PEER;
    double largest[] = {isnan(*speed) ? 0 : *speed, isnan(*speed) != 0, is_cause};
    MPI_Allreduce(MPI_IN_PLACE, largest, 3, MPI_DOUBLE, MPI_MAX, MPI_COMM_WORLD);
    *speed = largest[1] > 0 ? NAN : largest[0];
    return largest[2] > 0 ? ranks_agree(is_cause ? status : TENON_OK) : TENON_OK;
}

void ranks_gather(int64_t patch_count, int64_t patch_values, double *values)
{
    MPI_Datatype patch = MPI_DATATYPE_NULL;
    MPI_Type_contiguous((int)patch_values, MPI_DOUBLE, &patch);
    MPI_Type_commit(&patch);
    if (rank > 0)
        MPI_Send(values, (int)ranks_share(patch_count).count, patch, 0, 0, MPI_COMM_WORLD);
    for (int other = 1; rank == 0 && other < size; ++other) {
        const share theirs = share_of(other, patch_count);
        MPI_Recv(values + theirs.first * patch_values, (int)theirs.count, patch, other, 0,
                 MPI_COMM_WORLD, MPI_STATUS_IGNORE);
    }
    MPI_Type_free(&patch);
}
