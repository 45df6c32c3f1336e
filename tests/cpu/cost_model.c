/* The choice between one thread and the team, on a model of a machine. No clock is read. */
#include "cost_model.h"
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
    kernel_cost kernel = {0};
    team_cost team = {.wake_nanoseconds = WAKE};
    const double alone = others_use_the_team ? COLD * work : work;
    double total = 0;
    bool was_shared = false;
    for (int launch = 0; launch < LAUNCHES; ++launch) {
        const bool shares = cost_favours_team(&kernel, &team, ITEMS);
        const double taken = shares != was_shared ? COLD * work : shares ? work : alone;
        if (shares)
            cost_record_wake(&team, WAKE);
        const double seen = taken + (shares ? THREADS * EACH_THREAD : 0);
        cost_record_item(&kernel, (seen + (launch % period ? 0 : INTERRUPTION)) / ITEMS);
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

/* The time for launches on a team that takes `wake` to start, over the better choice's. */
static double slowdown_with(kernel_cost *kernel, team_cost *team, double work, double wake,
                            int launches)
{
    const double shared = wake + work / THREADS;
    double total = 0;
    for (int launch = 0; launch < launches; ++launch) {
        const bool shares = cost_favours_team(kernel, team, ITEMS);
        if (shares)
            cost_record_wake(team, wake);
        cost_record_item(kernel, work / ITEMS);
        total += shares ? shared : work;
    }
    return total / launches / (work < shared ? work : shared);
}

static void a_team_that_was_slow_gets_work_again(void **state)
{
    (void)state;
    for (int work = 2 * WAKE; work < COST_LONGEST_WAKE_NANOSECONDS; work += WAKE / 2) {
        kernel_cost kernel = {0};
        team_cost team = {.wake_nanoseconds = WAKE};
        slowdown_with(&kernel, &team, work, 10 * WAKE, 1000);
        slowdown_with(&kernel, &team, work, WAKE, LAUNCHES);
        assert_true(slowdown_with(&kernel, &team, work, WAKE, LAUNCHES) < 1.05);
    }
}

/* The longest is a time slice, as when the threads share a processor. */
static void a_team_that_stays_slow_is_seldom_tried(void **state)
{
    (void)state;
    for (int wake = 2 * WAKE; wake < 4000000; wake *= 4) {
        kernel_cost kernel = {0};
        team_cost team = {.wake_nanoseconds = WAKE};
        slowdown_with(&kernel, &team, 1.5 * WAKE, wake, 1000);
        assert_true(slowdown_with(&kernel, &team, 1.5 * WAKE, wake, 40 * LAUNCHES) < 1.05);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(short_work_returns_to_one_thread_after_an_interruption),
        cmocka_unit_test(trials_cost_longer_work_little),
        cmocka_unit_test(short_work_stays_with_the_team_that_holds_its_data),
        cmocka_unit_test(a_team_that_was_slow_gets_work_again),
        cmocka_unit_test(a_team_that_stays_slow_is_seldom_tried),
    };
    return cmocka_run_group_tests_name("cost model", tests, NULL, NULL);
}
