/* Launching: cutting a range into steps, and deciding which threads take them. Timing decides only
 * who runs a step, never where a reduction is cut, and so never a result. */
#include "backend.h"
#include "processor.h"

#include <omp.h>
#include <stdbool.h>

enum {
    MAX_STEPS = 1 << 20,
    FEW_PARTS = 16,
    PROBE_DIVISOR = 64,
    PROBE_FROM_ITEMS = 64
};

typedef struct job {
    tn_entry *entry;
    const void *block;
    uint64_t steps; /* for a reduction, its parts */
    bool reduces;
} job;

/* Kernels round to nearest, keep denormals and do not trap, whatever the thread was set to. */
static uint64_t enter_default_modes(void)
{
    const uint64_t modes = cpu_modes_get();
    if (modes != CPU_DEFAULT_MODES)
        cpu_modes_set(CPU_DEFAULT_MODES);
    return modes;
}

static void restore_modes(uint64_t modes)
{
    if (modes != CPU_DEFAULT_MODES)
        cpu_modes_set(modes);
}

/* About an eighth of the square root of the items. More parts feed more threads, but one thread has
 * to combine them. */
static uint64_t count_parts(double items)
{
    uint64_t parts = FEW_PARTS;
    while (parts < TN_MAX_PARTS && items >= (double)(256 * parts * parts))
        parts *= 2;
    return parts;
}

/* Rounds up, so that in a loop of `steps` indices each step is exactly one of them. */
static uint64_t fraction_at(const job *work, uint64_t step)
{
    return (step * TN_WHOLE + work->steps - 1) / work->steps;
}

static double nanoseconds_since(uint64_t start)
{
    return (double)(cpu_ticks() - start) * cpu_tick_nanoseconds();
}

/* Runs the steps [first, last), and gives the nanoseconds that they took. */
static double run_steps(const job *work, uint64_t first, uint64_t last)
{
    const uint64_t start = cpu_ticks();
    const uint64_t stride = work->reduces ? 1 : last - first;
    tn_share share = {.end = fraction_at(work, first), .parts = (uint32_t)work->steps};
    for (uint64_t step = first; step < last; step += stride) {
        share.begin = share.end;
        share.end = fraction_at(work, step + stride);
        share.part = (uint32_t)step;
        work->entry(work->block, &share);
    }
    return nanoseconds_since(start);
}

/* Runs the steps from `first` on, and estimates the nanoseconds that all would take one thread. The
 * partition is static, so a thread meets the same memory in every launch. The team is always whole,
 * because libgomp ends the threads that a smaller team leaves out. */
static double run_on_team(const job *work, uint64_t first, team_cost *team)
{
    const job each = *work;
    const uint64_t start = cpu_ticks();
    /* On a cache line of its own, so that the leader's writes do not delay the others' reads. */
    _Alignas(64) struct {
        double nanoseconds, steps, threads;
    } leader = {0};
#pragma omp parallel default(none) firstprivate(each, first) shared(leader)
    {
        const uint64_t thread = (uint64_t)omp_get_thread_num();
        const uint64_t threads = (uint64_t)omp_get_num_threads();
        const uint64_t left = each.steps - first;
        const uint64_t begin = first + (left * thread + threads - 1) / threads;
        const uint64_t end = first + (left * (thread + 1) + threads - 1) / threads;
        const uint64_t modes = enter_default_modes();
        const double taken = run_steps(&each, begin, end);
        if (thread == 0) {
            leader.nanoseconds = taken;
            leader.steps = (double)(end - begin);
            leader.threads = (double)threads;
        }
        restore_modes(modes);
    }
    /* In a long launch, the wait for the slowest thread would pass for the cost of the team. */
    if (leader.threads > 1 && leader.nanoseconds < cost_read(&team->wake_nanoseconds))
        cost_record_wake(team, (nanoseconds_since(start) - leader.nanoseconds) * leader.threads /
                                   (leader.threads - 1));
    return leader.nanoseconds * (double)each.steps / leader.steps;
}

/* For work that was light last time. Its arguments may have made it heavy since, so a first piece
 * is timed before the rest is committed to one thread. */
static double run_after_probe(const job *work, team_cost *team)
{
    const uint64_t probed = (work->steps + PROBE_DIVISOR - 1) / PROBE_DIVISOR;
    const double taken = run_steps(work, 0, probed);
    const double clearly_long = COST_CLEAR_SLOWDOWN * cost_read(&team->wake_nanoseconds);
    if (taken * (double)(work->steps - probed) > clearly_long * (double)probed)
        return run_on_team(work, probed, team);
    return taken + run_steps(work, probed, work->steps);
}

static void run_where_fastest(const job *work, double items, kernel_cost *kernel, team_cost *team)
{
    double taken = 0;
    if (cost_favours_team(kernel, team, items))
        taken = omp_get_max_threads() > 1 ? run_on_team(work, 0, team)
                                          : run_steps(work, 0, work->steps);
    else if (items >= PROBE_FROM_ITEMS || cost_read(&kernel->item_nanoseconds) == 0)
        taken = run_after_probe(work, team);
    else
        taken = run_steps(work, 0, work->steps);
    cost_record_item(kernel, taken / items);
}

__attribute__((noinline)) static void run_divided(tenon_backend_kernel *kernel,
                                                  const tenon_launch_info *info, team_cost *team)
{
    const tenon_range range = info->range;
    const double items =
        (double)range.count * (range.group_items > 1 ? (double)range.group_items : 1);
    const bool reduces = kernel->result_count > 0;
    const uint64_t most = reduces ? count_parts(items) : MAX_STEPS;
    const uint64_t steps = (uint64_t)range.count < most ? (uint64_t)range.count : most;
    const job work = {kernel->entry, info->block, steps, reduces};

    run_where_fastest(&work, items, &kernel->cost, team);
    if (reduces)
        work.entry(work.block, &(tn_share){0, 0, (uint32_t)steps, (uint32_t)steps});
}

tenon_status launch(tenon_backend_stream *stream, tenon_backend_kernel *kernel,
                    const tenon_launch_info *info)
{
    static const tn_share whole = {0, TN_WHOLE, 0, 0};
    const uint64_t modes = enter_default_modes();
    if (info->range.count <= 1)
        kernel->entry(info->block, &whole);
    else
        run_divided(kernel, info, &stream->device->cost);
    restore_modes(modes);
    return TENON_OK;
}
