/* The lock, and leaving an operation from the middle of it. */
#include "sanitizer.h"

#include <pthread.h>
#include <setjmp.h>

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static jmp_buf exit_point;
static tenon_status stopped_with;

void sanitizer_lock(void)
{
    pthread_mutex_lock(&lock);
}

void sanitizer_unlock(void)
{
    pthread_mutex_unlock(&lock);
}

tenon_status sanitizer_try(void (*work)(void *), void *argument)
{
    stopped_with = TENON_OK;
    if (setjmp(exit_point) == 0)
        work(argument);
    return stopped_with;
}

void sanitizer_stop(tenon_status status)
{
    stopped_with = status;
    longjmp(exit_point, 1);
}

void *sanitizer_need(void *memory)
{
    if (!memory)
        sanitizer_stop(TENON_FAIL_TO_ALLOCATE("the sanitizer's records"));
    return memory;
}

void *sanitizer_grow(void *array, size_t count, size_t *capacity, size_t element_bytes)
{
    if (count < *capacity)
        return array;
    const size_t more = 2 * count + 16;
    array = sanitizer_need(reallocarray(array, more, element_bytes));
    *capacity = more;
    return array;
}
