#include "transfer/crew.h"

#include <pthread.h>
#include <sched.h>
#include <signal.h>
#include <stdbool.h>

struct member {
    tenon_status (*work)(void *context, int member);
    void *context;
    int number;
    bool has_thread;
    pthread_t thread;
    tenon_failure failure;
};

int crew_size(int64_t wanted)
{
    cpu_set_t allowed;
    /* The call fails where the machine has more processors than the set can hold. */
    if (wanted > 1 && sched_getaffinity(0, sizeof allowed, &allowed) == 0 &&
        CPU_COUNT(&allowed) < wanted)
        wanted = CPU_COUNT(&allowed);
    int size = 1;
    while (size < CREW_MOST && size <= wanted / 2)
        size *= 2;
    return size;
}

static void *serve(void *argument)
{
    struct member *self = argument;
    tenon_failure_keep(&self->failure, self->work(self->context, self->number));
    return NULL;
}

tenon_status crew_run(int size, tenon_status (*work)(void *context, int member), void *context)
{
    if (size == 1)
        return work(context, 0);
    struct member members[CREW_MOST];
    sigset_t all;
    sigset_t before;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &before);
    for (int i = 0; i < size; ++i) {
        members[i] = (struct member){.work = work, .context = context, .number = i};
        members[i].has_thread =
            i > 0 && pthread_create(&members[i].thread, NULL, serve, &members[i]) == 0;
    }
    pthread_sigmask(SIG_SETMASK, &before, NULL);

    tenon_failure first = {0};
    for (int i = 0; i < size; ++i) {
        if (members[i].has_thread)
            pthread_join(members[i].thread, NULL);
        else
            serve(&members[i]);
        tenon_failure_keep(&first, tenon_failure_end(&members[i].failure));
    }
    return tenon_failure_end(&first);
}
