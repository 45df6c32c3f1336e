/* What an image calls in the sanitizer backend. Kernels reach it through tn_hooks.h. */
#ifndef TN_CHECKS_H
#define TN_CHECKS_H

#include <stddef.h>
#include <stdint.h>

enum {
    TN_LOOP_NONE,
    TN_LOOP_FOR,
    TN_LOOP_GROUPS,
    TN_LOOP_ITEMS
};

/* The marks of tenon/kernel/marks.h. */
enum {
    TN_MARK_RACE = 1,
    TN_MARK_UNWRITTEN = 2
};

/* The alignment of TN_SHARED arrays. The backend knows them by it, and it keeps them apart. */
enum {
    TN_SHARED_ALIGNMENT = 1 << 16
};

/* An array that the launch sizes has room for the most that it may get, and the backend allows only
 * the bytes that it has got. Its name is "tn_sized_PARAMETER_NAME", after the number of the hidden
 * parameter that holds those. */
enum {
    TN_SHARED_LIMIT_BYTES = 4 << 20
};
#define TN_SIZED_ROOM_(name, bytes) (void)(bytes)
#define TN_SIZED_ARRAY_(name, pointer) \
    TN_SHARED __typeof__(*(pointer)0) name[TN_SHARED_LIMIT_BYTES / sizeof *(pointer)0 + 1]

/* A private array has a gap on each side. The backend fills it with one byte, so that a hook can
 * tell at a glance that an access meets none. */
enum {
    TN_GAP_BYTES = 64,
    TN_GAP_FILLING = 0xa7
};

/* A `site` is the return address of the kernel's call. A function that finds a fault does not
 * return. */
typedef struct tn_checks {
    void (*read)(const volatile void *address, size_t bytes, const void *site);
    void (*write)(const volatile void *address, size_t bytes, const void *site);
    /* `adds` is nonzero for an add or an xor of anything but zero, which must not be repeated. */
    void (*atomic)(const volatile void *address, size_t bytes, int adds, const void *site);

    /* A private variable that a pointer may reach comes into scope. */
    void (*declare)(const volatile void *address, size_t bytes, const char *name);
    void (*declare_gap)(const volatile void *gap, const volatile void *array, size_t array_bytes);
    /* The element `index` of a pointer that is not to a buffer is about to be accessed. */
    void (*subscript)(const volatile void *pointer, int64_t index, size_t element_bytes,
                      const char *name, const void *site);

    /* `names` are those of the loop's indices, with a space between them. */
    void (*loop_begin)(int kind, const char *names, const int64_t extents[3], const void *site);
    /* Begins the next visit and gives its first index, or ends the loop and gives -1. */
    int64_t (*loop_next)(int kind);
    int64_t (*loop_index)(int axis);
    void (*barrier)(void);

    /* Adds to the marks in force and gives the earlier ones, and sets them back. */
    int (*marks_add)(int marks);
    void (*marks_restore)(int marks);

    void (*bad_index)(const char *array_type, int64_t index, const void *site);
    void (*bad_division)(int is_by_zero, const void *site);
} tn_checks;

/* The image's pointer to the table, which the backend sets. The name changes with the table. */
#define TN_CHECKS_SYMBOL tn_checks_2

#endif
