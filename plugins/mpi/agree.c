#include "agree.h"

#include <stdio.h>
#include <string.h>

/* A text in a form of fixed size, which can be broadcast and compared between ranks. */
typedef struct text_summary {
    uint64_t digest; /* of the whole text */
    char text[312];  /* its beginning, for the error message */
} text_summary;

uint64_t digest_add(uint64_t digest, const void *bytes, size_t count)
{
    digest = digest ? digest : 0xcbf29ce484222325;
    for (size_t i = 0; i < count; ++i)
        digest = (digest ^ ((const uint8_t *)bytes)[i]) * 0x100000001b3;
    return digest;
}

static int own_rank(MPI_Comm communicator)
{
    int rank = 0;
    (void)MPI_Comm_rank(communicator, &rank);
    return rank;
}

tenon_status agree_on_lowest(MPI_Comm communicator, bool holds, int *rank)
{
    const int mine = holds ? own_rank(communicator) : NO_RANK;
    return CALL(MPI_Allreduce, &mine, rank, 1, MPI_INT, MPI_MIN, communicator);
}

tenon_status agree_on_failure(MPI_Comm communicator, int failed_rank, tenon_status status)
{
    struct {
        tenon_status status;
        char message[4096];
        char host[MPI_MAX_PROCESSOR_NAME];
    } report = {0};
    if (failed_rank == own_rank(communicator)) {
        int length = 0;
        report.status = status;
        (void)snprintf(report.message, sizeof report.message, "%s", tenon_last_error());
        (void)MPI_Get_processor_name(report.host, &length);
    }
    TRY(CALL(MPI_Bcast, &report, (int)sizeof report, MPI_BYTE, failed_rank, communicator));
    return TENON_FAIL(report.status, "rank %d (%s): %s", failed_rank, report.host, report.message);
}

tenon_status agree(MPI_Comm communicator, tenon_status status)
{
    int failed_rank = NO_RANK;
    TRY(agree_on_lowest(communicator, status != TENON_OK, &failed_rank));
    return failed_rank == NO_RANK ? TENON_OK : agree_on_failure(communicator, failed_rank, status);
}

static text_summary text_summarize(const char *text)
{
    text_summary made = {.digest = digest_add(0, text, strlen(text))};
    (void)snprintf(made.text, sizeof made.text, "%s", text);
    return made;
}

tenon_status agree_on_text(const comm_context *self, const char *text, tenon_status status,
                           const char *subject, const char *advice)
{
    const text_summary mine = text_summarize(text);
    text_summary first = mine;
    TRY(CALL(MPI_Bcast, &first, (int)sizeof first, MPI_BYTE, 0, self->communicator));
    if (mine.digest != first.digest)
        tenon_error_set("%s is %s\n  on rank 0 it is %s\n%s", subject, text, first.text, advice);
    return agree(self->communicator, mine.digest == first.digest ? TENON_OK : status);
}

/* Each round checks one kind of device. The lowest rank that is not checked yet broadcasts its kind
 * and its build, and the ranks of that kind compare their own with it. */
tenon_status agree_on_build(const comm_context *self, const tenon_module_info *build)
{
    char kind[sizeof self->device->backend + sizeof self->device->arch];
    (void)snprintf(kind, sizeof kind, "%s %s", self->device->backend, self->device->arch);
    const text_summary mine[3] = {text_summarize(kind), text_summarize(build->archs),
                                  text_summarize(build->path)};
    tenon_status status = TENON_OK;
    for (bool is_unchecked = true;;) {
        int root = NO_RANK;
        TRY(agree_on_lowest(self->communicator, is_unchecked, &root));
        if (root == NO_RANK)
            return agree(self->communicator, status);
        text_summary roots[3] = {mine[0], mine[1], mine[2]};
        TRY(CALL(MPI_Bcast, roots, (int)sizeof roots, MPI_BYTE, root, self->communicator));
        if (roots[0].digest != mine[0].digest)
            continue;
        is_unchecked = false;
        if (roots[1].digest != mine[1].digest)
            status = TENON_FAIL(TENON_ERROR_ARCH_CONFLICT,
                                "ranks with the same kind of device (%s) found different builds of "
                                "plugin \"%s\"\n  rank %d: %s  has %s\n  rank %d: %s  has %s\n"
                                "give every node the same build, and the same TENON_PLUGIN_PATH",
                                kind, build->name, root, roots[2].text, roots[1].text,
                                self->info.rank, build->path, build->archs);
    }
}

tenon_status tenon_mpi_agree(tenon_mpi *mpi, tenon_status status)
{
    comm_context *self = NULL;
    TRY(status_in(__func__, comm_context_find(mpi, &self)));
    HOLD_CUDA_CONTEXT(self);
    return agree(self->communicator, status);
}
