/* Idle objects that threads share. A thread takes one off the shelf to use it, so the lock is never
 * held during work. */
#ifndef FV_SHELF_H
#define FV_SHELF_H

#include <pthread.h>
#include <stdbool.h>

/* The first member of what is shelved. */
typedef struct shelved {
    struct shelved *next;
} shelved;

typedef struct shelf {
    pthread_mutex_t lock;
    shelved *latest;
} shelf;

#define SHELF_EMPTY                     \
    {                                   \
        PTHREAD_MUTEX_INITIALIZER, NULL \
    }

/* Takes the latest object that `fits` the key, or any if `fits` is null. Null if there is none. */
void *shelf_take(shelf *from, bool (*fits)(const void *object, const void *key), const void *key);

/* If the shelf then holds more than `capacity`, this takes the oldest object off and gives it. A
 * capacity of 0 sets no limit. */
void *shelf_put(shelf *onto, shelved *object, int capacity);

#endif
