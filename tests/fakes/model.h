/* The machine behind both fake drivers. A front end puts its vendor's names on these functions, and
 * wraps each in ANY, BOUND or UNDO. */
#ifndef TESTS_FAKES_MODEL_H
#define TESTS_FAKES_MODEL_H

#include "fake_gpu.h"

typedef struct fake_object {
    struct fake_object *next;
    fake_kind kind;
    int gpu;
    void *handle; /* for memory, its address */
    uint64_t bytes;
    const void *image;                /* of a module or function */
    const struct fake_object *module; /* of a function */
    char symbol[128];
    int dynamic_shared_bytes; /* the most that a launch of a function may ask for */
    bool recorded;
} fake_object;

extern fake_machine machine;

/* Supplied by the front end. */
extern const char vendor_gpus_variable[], vendor_init_variable[], vendor_default_gpus[];

/* Locks the machine and counts the call. Gives 0 if it may go on. */
int call_begin(const char *name);

/* Unlocks it, and gives the first of two results that is a failure. */
int call_end(int result, int later);

/* Fails unless a GPU is current and healthy. */
int need_gpu(void);

/* Counts a broken rule, and gives `result`. */
int misuse(int result, const char *what);

/* The body of a driver function: one that needs no current GPU, one that does, and one that takes
 * effect even if it is the call that fails. */
#define ANY(work)                             \
    const int refused = call_begin(__func__); \
    return call_end(refused, refused ? 0 : (work))
#define BOUND(work)                           \
    int refused = call_begin(__func__);       \
    refused = refused ? refused : need_gpu(); \
    return call_end(refused, refused ? 0 : (work))
#define UNDO(work)                            \
    const int refused = call_begin(__func__); \
    return call_end(refused, refused == FAKE_EXITING ? 0 : (work))

static inline int give(int *place, int value)
{
    *place = value;
    return 0;
}

int check_gpu(int gpu);
int initialise(void);
int context_push(int gpu);
int context_pop(int *gpu);
void describe(int gpu, char *name, size_t name_bytes, char uuid[16]);
const char *result_name(int result);

/* Each `handle` that is an output is the address of a pointer, or of an integer as wide. */
int object_create(fake_kind kind, uint64_t bytes, void *handle);
int object_destroy(fake_kind kind, const void *handle);
void objects_destroy_on(int gpu);

/* The live object of the current GPU. If there is none, that is a misuse, and gives null. */
fake_object *object_find(fake_kind kind, const void *handle);
int object_check(fake_kind kind, const void *handle);

/* The GPU that a live object is on, or FAKE_NO_GPU. */
int object_gpu(const void *handle);

int memory_query(size_t *available, size_t *total);
int memory_map(void *address, void *host);
int memory_register(void *host, size_t bytes);

/* The memory of any kind, on any GPU, that holds an address, or null. */
const fake_object *memory_at(const void *address);
int memory_copy(void *to, bool to_gpu, const void *from, bool from_gpu, size_t bytes,
                const void *stream);
int stream_make(void *handle, bool non_blocking);
int event_mark(const void *event, const void *stream);
int event_follow(const void *stream, const void *event);
int event_interval(float *milliseconds, const void *start, const void *end);
int module_load(void *handle, const void *image);
int function_find(void *handle, const void *module, const char *symbol);
int function_private_bytes(int *bytes, const void *function);
int function_occupancy(int *groups, const void *function, int group_size);

/* Lets the function's launches ask for this much dynamic shared memory. */
int function_allow_shared(const void *function, int bytes);

/* `buffer` is the vendors' list of five: a marker, the arguments, a marker, their size, the end. */
int function_launch(const void *function, uint32_t groups, uint32_t group_size,
                    uint32_t shared_bytes, const void *stream, void **buffer);

#endif
