#include "stream/receipts.h"

#include "stream/stream.h"

void receipts_settle(struct receipts *receipts, uint64_t end)
{
    lock_take(&receipts->settling);
    const uint64_t ready = receipts->ready;
    uint64_t next = receipts->settled;
    while (next < end && next < ready &&
           receipts->cells[next % RECEIPT_CELLS] >= receipts->owed[next % RECEIPT_CELLS].least)
        ++next;
    atomic_store_explicit(&receipts->settled, next, memory_order_release);
    lock_give(&receipts->settling);
}

tenon_status receipts_report(struct stream *stream)
{
    struct physical *physical = stream->physical;
    const struct receipts *receipts = &stream->results.receipts;
    const struct receipt *missing = &receipts->owed[receipts->settled % RECEIPT_CELLS];
    text message = {0};
    pthread_rwlock_rdlock(&physical->streams_lock);
    physical->describe_parameter(&message, missing->kernel, missing->parameter);
    pthread_rwlock_unlock(&physical->streams_lock);
    tenon_error_set("a kernel ended without setting %s, so its buffer holds an old value\n"
                    "every thread must reach the reduction; for a result that is only raised, "
                    "pass tenon_arg_fault()",
                    message.failed ? "a result" : text_string(&message));
    text_release(&message);
    return fault_report(stream, TENON_ERROR_DEVICE_FAULT);
}
