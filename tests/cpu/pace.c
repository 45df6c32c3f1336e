/* The choice between one thread and the team, on a model of a machine. No clock is read. */
#include "pace.h"
#include "support/support.h"

enum {
    LAUNCHES = 50000,
    ITEMS = 1 << 16,
    THREADS = 16,
    /* In nanoseconds. */
    WAKE = 6000,
    EACH_THREAD = 250,
    INTERRUPTION = 200000,
    /* How much longer work takes when its data lies in other caches. */
    COLD = 3
};

static double on_team(double work)
{
    return WAKE + work / THREADS;
}

/* The time for many launches, over that with the better choice made throughout. The first launch,
 * and one in each `period`, are interrupted, which is no fault of the choice and is not counted. */
static double slowdown(double work, int period, bool others_use_the_team)
{
    kernel_pace kernel = {0};
    team_pace team = {WAKE};
    const double alone = others_use_the_team ? COLD * work : work;
    double total = 0;
    bool was_shared = false;
    for (int launch = 0; launch < LAUNCHES; ++launch) {
        const bool shares = pace_says_share(&kernel, &team, ITEMS);
        const double taken = shares != was_shared ? COLD * work : shares ? work : alone;
        const double seen = taken + (shares ? THREADS * EACH_THREAD : 0);
        pace_note_item(&kernel, (seen + (launch % period ? 0 : INTERRUPTION)) / ITEMS);
        total += shares ? on_team(taken) : taken;
        was_shared = shares;
    }
    return total / LAUNCHES / (alone < on_team(work) ? alone : on_team(work));
}

static void short_work_returns_to_one_thread_after_an_interruption(void **state)
{
    (void)state;
    for (int work = WAKE / 8; work < WAKE; work += WAKE / 8)
        assert_true(slowdown(work, 2000, false) < 1.05);
}

static void trials_cost_longer_work_little(void **state)
{
    (void)state;
    for (int work = 2 * WAKE; work < 20 * WAKE; work += WAKE / 2)
        assert_true(slowdown(work, LAUNCHES, false) < 1.02);
}

static void short_work_stays_with_the_team_that_holds_its_data(void **state)
{
    (void)state;
    assert_true(slowdown(0.75 * WAKE, LAUNCHES, true) < 1.02);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(short_work_returns_to_one_thread_after_an_interruption),
        cmocka_unit_test(trials_cost_longer_work_little),
        cmocka_unit_test(short_work_stays_with_the_team_that_holds_its_data),
    };
    return cmocka_run_group_tests_name("pace", tests, NULL, NULL);
}
