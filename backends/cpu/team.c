#include "team.h"

#include <tenon/plugin.h>

#include <omp.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>

/* OpenMP's syntax: a number, then B, K, M or G, where none means K. 0 if it is unset or invalid. */
static size_t read_stack_size(const char *variable)
{
    static const char units[] = "bBkKmMgG";
    const char *typed = getenv(variable);
    if (!typed)
        return 0;
    char *rest;
    const size_t number = strtoul(typed, &rest, 10);
    rest += strspn(rest, " \t");
    const char *unit = strchr(units, *rest ? *rest : 'K');
    return unit ? number << 10 * ((unit - units) / 2) : 0;
}

static void *wait_at(void *gate)
{
    (void)pthread_mutex_lock(gate);
    (void)pthread_mutex_unlock(gate);
    return NULL;
}

/* Starts up to `wanted` threads like OpenMP's, all alive at once, and gives how many started. */
static int try_threads(int wanted)
{
    pthread_t *threads = calloc((size_t)wanted, sizeof *threads);
    pthread_attr_t attributes;
    (void)pthread_attr_init(&attributes);
    if (pthread_attr_setstacksize(&attributes, read_stack_size("OMP_STACKSIZE")) != 0)
        (void)pthread_attr_setstacksize(&attributes, read_stack_size("GOMP_STACKSIZE"));
    pthread_mutex_t gate = PTHREAD_MUTEX_INITIALIZER;
    (void)pthread_mutex_lock(&gate);
    int started = 0;
    while (threads && started < wanted &&
           pthread_create(&threads[started], &attributes, wait_at, &gate) == 0)
        ++started;
    (void)pthread_mutex_unlock(&gate);
    for (int i = 0; i < started; ++i)
        (void)pthread_join(threads[i], NULL);
    (void)pthread_attr_destroy(&attributes);
    free(threads);
    return started;
}

/* Tries one thread more than a team adds, which leaves room for OpenMP's own records. Where the
 * system is short, the team takes half of what there is, and leaves the rest to the application. */
static int affordable_size(int wanted)
{
    const int started = try_threads(wanted);
    if (started == wanted)
        return wanted;
    tenon_log("cpu: the system starts only %d of %d threads, so the team has %d", started, wanted,
              1 + started / 2);
    return 1 + started / 2;
}

int cpu_team_size(void)
{
    /* Each thread that leads a team has workers of its own, and keeps them between regions. */
    static _Thread_local int tried, granted;
    if (omp_get_active_level() >= omp_get_max_active_levels())
        return 1;
    const int most = omp_get_max_threads();
    const int wanted = most < omp_get_thread_limit() ? most : omp_get_thread_limit();
    if (wanted > 1 && wanted > tried) {
        granted = affordable_size(wanted);
        tried = wanted;
    }
    return wanted > 1 && granted < wanted ? granted : wanted;
}
