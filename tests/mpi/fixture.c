#include "fixture.h"

#include <stdio.h>

int rank, size;
tenon_mpi *mpi;
tenon_stream *stream;

void fixture_start(void)
{
    fixture_start_at(MPI_THREAD_FUNNELED);
}

void fixture_start_at(int thread_level)
{
    int granted = MPI_THREAD_SINGLE;
    /* A rank that went on to the next test would leave the others waiting. */
    setenv("CMOCKA_TEST_ABORT", "1", 1);
    MPI_Init_thread(NULL, NULL, thread_level, &granted);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    MPI_Comm_size(MPI_COMM_WORLD, &size);
    setvbuf(stdout, NULL, _IOLBF, 0);
}

const char *fixture_blame(int failed_rank)
{
    static char text[32];
    (void)snprintf(text, sizeof text, "rank %d (", failed_rank);
    return text;
}

void fixture_expect(tenon_buffer buffer, const void *expected)
{
    const size_t bytes = (size_t)buffer.count * tenon_type_size(buffer.type);
    char *found = malloc(bytes + 1);
    assert_ok(tenon_download(stream, found, buffer, bytes));
    const size_t element_bytes = tenon_type_size(buffer.type);
    for (size_t at = 0; at < bytes; at += element_bytes) {
        if (memcmp(found + at, (const char *)expected + at, element_bytes) != 0)
            fail_msg("rank %d: element %zu of \"%s\" is wrong", rank, at / element_bytes,
                     tenon_buffer_label(buffer));
    }
    free(found);
}

tenon_halo *ring_create(tenon_mpi *ranks)
{
    static const int64_t owned[] = {0, 1}, ghosts[] = {2, 3};
    const int next = (rank + 1) % size, previous = (rank + size - 1) % size;
    const bool is_one = next == previous;
    const tenon_halo_neighbour neighbours[] = {{next, 2, is_one ? 2 : 0, owned, ghosts},
                                               {previous, 0, 2, NULL, ghosts}};
    tenon_halo *halo = NULL;
    assert_ok(tenon_halo_create_lists(ranks, RING_CELLS, neighbours, is_one ? 1 : 2,
                                      (tenon_halo_data){.type = TENON_I64}, &halo));
    return halo;
}

static int64_t ring_value(int64_t salt, int owner, int cell)
{
    return salt * 1000 + owner * 10 + cell;
}

tenon_buffer ring_field(int64_t salt)
{
    const int64_t values[] = {ring_value(salt, rank, 0), ring_value(salt, rank, 1), -1, -1};
    return support_upload(stream, "ring", TENON_I64, RING_CELLS, values);
}

void ring_expect_and_free(tenon_buffer field, int64_t salt)
{
    const int previous = (rank + size - 1) % size;
    const int64_t values[] = {ring_value(salt, rank, 0), ring_value(salt, rank, 1),
                              ring_value(salt, previous, 0), ring_value(salt, previous, 1)};
    fixture_expect(field, values);
    assert_ok(tenon_free(stream, field));
}
