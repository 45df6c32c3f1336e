#include "memory/pool.h"

#include "base/environment.h"
#include "base/fp_modes.h"
#include "memory/report.h"
#include "memory/wrap.h"
#include "stream/stream.h"

enum {
    GRAIN_BYTES = 256,
    /* Smaller blocks are rounded up to their size class. Larger ones are rounded only to the grain,
     * since applications plan them to fill the device. */
    ROUNDED_UP_TO_BYTES = 1 << 20,
    /* How many blocks of a bin an allocation examines. */
    CANDIDATES = 16,
    /* Reusing a busy block makes one stream wait for another, which costs concurrency. So the pool
     * grows instead, until this many suitable blocks are busy. */
    BUSY_BEFORE_REUSE = 4,
    /* The pool trims itself once its cached bytes exceed the peak of live bytes by this much. */
    CACHE_SLACK_BYTES = 64 << 20
};

/* The size classes near `capacity` are 2^step_bits apart: an eighth of the power of two below
 * it. */
static int step_bits(uint64_t capacity)
{
    return 60 - __builtin_clzll(capacity);
}

static size_t bin_of(uint64_t capacity)
{
    if (capacity < GRAIN_BYTES) /* empty, or exact */
        return capacity > 0;
    return 8 * (size_t)step_bits(capacity) + (capacity >> step_bits(capacity) & 7);
}

static uint64_t capacity_for(uint64_t bytes)
{
    const bool in_steps = bytes > (uint64_t)8 * GRAIN_BYTES && bytes < ROUNDED_UP_TO_BYTES;
    const uint64_t step = in_steps ? (uint64_t)1 << step_bits(bytes) : GRAIN_BYTES;
    return (bytes + step - 1) & ~(step - 1);
}

static void put_in_bin(struct pool *pool, struct allocation *allocation)
{
    list_push(&pool->bins[bin_of(allocation->capacity_bytes)], &allocation->link);
}

static void empty_bins(struct pool *pool, list *into)
{
    list_init(into);
    for (size_t i = 0; i < POOL_BINS; ++i) {
        LIST_EACH(allocation, each, &pool->bins[i])
            list_push(into, &each->link);
        list_init(&pool->bins[i]);
    }
}

static void release(struct allocation *allocation)
{
    if (allocation->base)
        CALL_BACKEND(allocation->physical->backend->memory_release(allocation->physical->native,
                                                                   allocation->base));
    handle_destroy(allocation->handle);
    slab_free(allocation);
}

/* Gives the blocks back to the driver, and returns their total capacity. */
static uint64_t release_all(list *allocations)
{
    uint64_t bytes = 0;
    LIST_EACH(allocation, each, allocations) {
        bytes += each->capacity_bytes;
        release(each);
    }
    return bytes;
}

void pool_init(struct pool *pool)
{
    for (size_t i = 0; i < POOL_BINS; ++i)
        list_init(&pool->bins[i]);
    pool->is_exact = environment_is_on("TENON_POOL_EXACT");
    pthread_mutex_init(&pool->growing, NULL);
    pthread_mutex_init(&pool->trimming, NULL);
}

void pool_destroy(struct physical *physical)
{
    struct pool *pool = &physical->pool;
    list cached;
    empty_bins(pool, &cached);
    (void)release_all(&cached);
    slab_cache_destroy(&pool->slabs);
    labels_destroy(&pool->labels);
    pthread_mutex_destroy(&pool->growing);
    pthread_mutex_destroy(&pool->trimming);
}

/* The caller holds `trimming`. The blocks are taken out of their bins before the wait, so nobody
 * can put new work on them, and the wait covers all that there is. */
static tenon_status trim(struct physical *physical)
{
    struct pool *pool = &physical->pool;
    list leaving;
    lock_take(&pool->lock);
    empty_bins(pool, &leaving);
    lock_give(&pool->lock);

    const tenon_status status = physical_drain(physical);
    const uint64_t released = status == TENON_OK ? release_all(&leaving) : 0;

    lock_take(&pool->lock);
    pool->cached_bytes -= released;
    if (status != TENON_OK) {
        LIST_EACH(allocation, each, &leaving)
            put_in_bin(pool, each);
    }
    lock_give(&pool->lock);
    return status;
}

tenon_status pool_trim(struct physical *physical)
{
    pthread_mutex_lock(&physical->pool.trimming);
    const tenon_status status = trim(physical);
    pthread_mutex_unlock(&physical->pool.trimming);
    return status;
}

/* Trims the pool if it caches far more than was ever live. Trimming only when the driver refuses is
 * not enough, since on the host malloc succeeds until the process is killed. */
static tenon_status trim_excess(struct physical *physical)
{
    struct pool *pool = &physical->pool;
    lock_take(&pool->lock);
    const bool exceeds = pool->cached_bytes > pool->labels.peak_bytes + CACHE_SLACK_BYTES;
    lock_give(&pool->lock);
    if (!exceeds || pthread_mutex_trylock(&pool->trimming) != 0)
        return TENON_OK;
    const tenon_status status = trim(physical);
    pthread_mutex_unlock(&pool->trimming);
    return status;
}

static bool has_cached(struct pool *pool)
{
    lock_take(&pool->lock);
    const bool has = pool->cached_bytes > 0;
    lock_give(&pool->lock);
    return has;
}

bool pool_reclaim_for_retry(struct physical *physical, tenon_status *status)
{
    if (*status != TENON_ERROR_OUT_OF_MEMORY || !has_cached(&physical->pool))
        return false;
    *status = pool_trim(physical);
    return *status == TENON_OK;
}

static tenon_status ask_driver(struct physical *physical, const char *label, uint64_t bytes,
                               uint64_t capacity, void **base)
{
    struct pool *pool = &physical->pool;
    TRY(trim_excess(physical));
    pthread_mutex_lock(&pool->growing);
    /* If the driver refuses, another thread may trim the pool before this one can. There is then
     * nothing left to reclaim, but a second try can still succeed. */
    const bool had_cached = has_cached(pool);
    tenon_status status =
        CALL_BACKEND(physical->backend->memory_allocate(physical->native, capacity, base));
    if (pool_reclaim_for_retry(physical, &status) ||
        (status == TENON_ERROR_OUT_OF_MEMORY && had_cached))
        status = CALL_BACKEND(physical->backend->memory_allocate(physical->native, capacity, base));
    pthread_mutex_unlock(&pool->growing);
    return status == TENON_ERROR_OUT_OF_MEMORY ? report_exhaustion(physical, label, bytes) : status;
}

tenon_status pool_allocate_raw(struct physical *physical, const char *label, uint64_t bytes,
                               void **base)
{
    return ask_driver(physical, label, bytes, bytes, base);
}

/* Whether a stream other than `stream` may still be working on a freed allocation. */
static bool is_busy_elsewhere(struct stream *stream, const struct allocation *freed)
{
    const uint64_t users = atomic_load_explicit(&freed->users, memory_order_relaxed);
    if (users == stream->bit && users != STREAM_SHARED_BIT)
        return false;
    /* The caller holds the pool's lock, so it must not block here, and "busy" is always safe. */
    if (pthread_rwlock_tryrdlock(&stream->physical->streams_lock) != 0)
        return true;
    bool busy = false;
    LIST_EACH(stream, other, &stream->physical->streams)
        busy = busy || (other != stream && stream_may_still_use(other, users, freed->freed_at));
    pthread_rwlock_unlock(&stream->physical->streams_lock);
    return busy;
}

/* A cached block for the stream, or null if the pool should grow. Sets `is_busy` if the block is
 * one that another stream may still be working on. */
static struct allocation *find_cached(struct stream *stream, uint64_t capacity, bool *is_busy)
{
    const list *bin = &stream->physical->pool.bins[bin_of(capacity)];
    struct allocation *oldest_busy = NULL;
    int seen = 0;
    int busy = 0;
    LIST_EACH(allocation, each, bin) {
        if (++seen > CANDIDATES)
            break;
        if (each->capacity_bytes < capacity)
            continue;
        if (!each->base || !is_busy_elsewhere(stream, each))
            return each;
        oldest_busy = each;
        ++busy;
    }
    *is_busy = busy >= BUSY_BEFORE_REUSE;
    return *is_busy ? oldest_busy : NULL;
}

/* Starts a block's new life. A busy one gets no user yet, so that even `stream` waits for the
 * previous users when it is first given work on the block. */
static void reset_users(struct allocation *self, const struct stream *stream, bool is_busy)
{
    if (UNLIKELY(is_busy))
        self->previous_users = self->users;
    else
        self->previous_users = stream->synced_at < self->freed_at ? stream->bit : 0;
    atomic_store_explicit(&self->users, is_busy ? 0 : stream->bit, memory_order_relaxed);
}

/* Makes the handle stale, and puts the block in its bin. */
static void cache(struct pool *pool, struct allocation *allocation)
{
    handle_suspend(allocation->handle);
    put_in_bin(pool, allocation);
    pool->cached_bytes += allocation->capacity_bytes;
}

static tenon_status create(struct physical *physical, const char *label, uint64_t bytes,
                           struct allocation **made)
{
    struct allocation *self = slab_allocate(&physical->pool.slabs);
    if (!self)
        return FAIL_NO_MEMORY();
    self->physical = physical;
    self->capacity_bytes = physical->pool.is_exact ? bytes : capacity_for(bytes);
    tenon_status status = handle_create(HANDLE_BUFFER, self, &self->handle);
    if (status == TENON_OK && bytes > 0)
        status = ask_driver(physical, label, bytes, self->capacity_bytes, &self->base);
    if (status != TENON_OK) {
        self->base = NULL;
        release(self);
        return status;
    }
    allocation_set_footprint(self);
    *made = self;
    return TENON_OK;
}

/* Gets a new block from the driver, and puts it in its bin as if it had been freed. The caller
 * holds the pool's lock, which this releases during the driver's call. */
__attribute__((noinline)) static tenon_status
cache_new(struct physical *physical, const char *label, uint64_t bytes, struct allocation **made)
{
    lock_give(&physical->pool.lock);
    const tenon_status status = create(physical, label, bytes, made);
    lock_take(&physical->pool.lock);
    if (status == TENON_OK)
        cache(&physical->pool, *made);
    return status;
}

static tenon_status allocate_locked(struct stream *stream, const char *label, uint64_t bytes,
                                    struct allocation **allocation)
{
    struct pool *pool = &stream->physical->pool;
    bool is_busy = false;
    const bool may_reuse = !pool->is_exact || bytes == 0;
    struct allocation *self = may_reuse ? find_cached(stream, capacity_for(bytes), &is_busy) : NULL;
    if (!self)
        TRY(cache_new(stream->physical, label, bytes, &self));
    self->label = labels_charge(&pool->labels, label, bytes);
    if (!self->label)
        return FAIL_NO_MEMORY();
    list_remove(&self->link);
    list_push(&stream->device->allocations, &self->link);
    pool->cached_bytes -= self->capacity_bytes;
    self->bytes = bytes;
    reset_users(self, stream, is_busy);
    self->handle = handle_renew(self->handle);
    *allocation = self;
    return TENON_OK;
}

/* Tells a backend that checks its work of a new buffer, which is freed again if that fails. */
__attribute__((cold, noinline)) static tenon_status tell_checker(struct stream *stream,
                                                                 struct allocation *allocation)
{
    const struct physical *physical = stream->physical;
    const tenon_status status =
        physical->checker->buffer_begin(physical->native, allocation->base, allocation->bytes);
    if (status != TENON_OK)
        (void)pool_free(stream, allocation, allocation->handle);
    return status;
}

tenon_status pool_allocate(struct stream *stream, const char *label, uint64_t bytes,
                           struct allocation **allocation)
{
    lock_take(&stream->physical->pool.lock);
    const tenon_status status = allocate_locked(stream, label, bytes, allocation);
    lock_give(&stream->physical->pool.lock);
    if (UNLIKELY(stream->physical->checker) && status == TENON_OK && bytes > 0)
        return tell_checker(stream, *allocation);
    return status;
}

/* Frees the allocation, with the streams `more_users` added to its users. True if it wraps the
 * application's memory: the caller then calls wrap_release, without the lock. */
static bool free_locked(struct pool *pool, struct allocation *allocation, uint64_t more_users)
{
    /* If the block was never used, nothing has waited for its previous users, so they still count.
     */
    const uint64_t users = atomic_load_explicit(&allocation->users, memory_order_relaxed);
    if (!(users & more_users))
        allocation->users |= more_users | (users ? 0 : allocation->previous_users);
    allocation->freed_at = atomic_load_explicit(&pool->clock, memory_order_relaxed) + 1;
    atomic_store_explicit(&pool->clock, allocation->freed_at, memory_order_release);
    list_remove(&allocation->link);
    if (UNLIKELY(allocation->wraps)) {
        handle_suspend(allocation->handle);
        return true;
    }
    labels_refund(&pool->labels, allocation->label, allocation->bytes);
    cache(pool, allocation);
    return false;
}

__attribute__((flatten)) bool pool_free(struct stream *stream, struct allocation *allocation,
                                        uint64_t handle)
{
    struct pool *pool = &stream->physical->pool;
    lock_take(&pool->lock);
    if (UNLIKELY(!handle_find(handle, HANDLE_BUFFER))) {
        lock_give(&pool->lock);
        return false;
    }
    /* The freeing stream counts as a user, since another library's work on it may reach the memory
     * by its native address. */
    const bool wraps = free_locked(pool, allocation, stream->bit);
    lock_give(&pool->lock);
    if (UNLIKELY(wraps))
        wrap_release(allocation);
    return true;
}

uint64_t pool_hand_over(struct stream *stream, struct allocation *allocation, uint64_t handle)
{
    uint64_t renewed = 0;
    lock_take(&stream->physical->pool.lock);
    if (handle_find(handle, HANDLE_BUFFER))
        renewed = allocation->handle = handle_renew(handle);
    lock_give(&stream->physical->pool.lock);
    return renewed;
}

void pool_free_all(struct physical *physical, list *allocations)
{
    list wrappings;
    list_init(&wrappings);
    lock_take(&physical->pool.lock);
    LIST_EACH(allocation, each, allocations) {
        if (free_locked(&physical->pool, each, 0))
            list_push(&wrappings, &each->link);
    }
    lock_give(&physical->pool.lock);
    LIST_EACH(allocation, each, &wrappings)
        wrap_release(each);
}
