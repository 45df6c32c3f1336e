/* Calls the entries of two images of kernels.tn.c: one as the front end shaped it, and one as it
 * was written. It divides each launch itself, as a backend's threads would.
 *
 * usage: driver SHAPED PLAIN KERNEL... */
#include <tenon/dialect/share.h>
#include <tenon/kernel/types.h>

#include <dlfcn.h>
#include <math.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    M = 3,
    LONGEST = 1100,
    MOST_ELEMENTS = 32 * LONGEST + 256,
    MOST_PARTS = 16
};

typedef enum data {
    WHOLE_NUMBERS, /* so small that every result is exact */
    WITH_NAN,
    FRACTIONS
} data;

typedef struct launch {
    int64_t n;
    data data;
    bool is_in_place;
    uint32_t shares;
    size_t offset; /* of each buffer from a cache line, in elements */
} launch;

/* The result, and then the buffer that a kernel writes. */
typedef struct outcome {
    double values[1 + MOST_ELEMENTS];
    size_t count;
} outcome;

static const char *kernel;
static bool is_float, reduces;

static uint32_t hash(uint64_t stream, uint64_t i)
{
    const uint64_t mixed = (i + 1000003 * stream) * 0x9e3779b97f4a7c15U;
    return (uint32_t)((mixed ^ mixed >> 29) * 0xbf58476d1ce4e5b9U >> 40);
}

static void put(void *buffer, size_t i, double value)
{
    if (is_float)
        ((float *)buffer)[i] = (float)value;
    else
        ((double *)buffer)[i] = value;
}

static double get(const void *buffer, size_t i)
{
    return is_float ? ((const float *)buffer)[i] : ((const double *)buffer)[i];
}

static void *make_buffer(unsigned which, const launch *how, size_t count)
{
    static _Alignas(64) double storage[3][MOST_ELEMENTS + 8];
    void *buffer = (char *)storage[which] + how->offset * (is_float ? 4 : 8);
    for (size_t i = 0; i < count; ++i) {
        const uint32_t random = hash(which, i);
        put(buffer, i, how->data == FRACTIONS ? random % 8191 / 1001.0 - 4 : random % 9 - 4.0);
    }
    if (how->data == WITH_NAN && which == 0 && how->n > 0)
        put(buffer, hash(7, (uint64_t)how->n) % (uint64_t)how->n, NAN);
    return buffer;
}

static void run(tn_entry *entry, launch how, outcome *to)
{
    static int32_t place[MOST_ELEMENTS];
    static _Alignas(64) uint8_t scratch[(MOST_PARTS + 1) * TN_SCRATCH_ROW];
    const size_t count = 32 * (size_t)how.n + 256;
    for (size_t i = 0; i < count; ++i)
        place[i] = how.n > 0 ? (int32_t)(hash(3, i) % (uint64_t)how.n) : 0;
    double result = 0;
    struct {
        void *value, *scratch, *receipt;
        uint64_t ticket;
        int64_t n, m;
        void *x, *y, *place, *out;
        double a;
    } block = {&result, scratch, .n = how.n, .m = M, .place = place};
    block.x = make_buffer(0, &how, count);
    block.y = make_buffer(1, &how, count);
    block.out = how.is_in_place ? block.x : make_buffer(2, &how, count);
    put(&block.a, 0, how.data == FRACTIONS ? 1.37 : 2);

    const void *arguments = reduces ? (void *)&block : &block.n;
    const uint32_t parts = reduces && how.shares > 1 ? how.shares : 0;
    for (uint32_t i = how.shares; i-- > 0;)
        entry(arguments,
              &(tn_share){TN_WHOLE * i / how.shares, TN_WHOLE * (i + 1) / how.shares, i, parts});
    if (parts > 0)
        entry(arguments, &(tn_share){0, 0, parts, parts});
    to->count = 1 + count;
    to->values[0] = get(&result, 0);
    for (size_t i = 0; i < count; ++i)
        to->values[1 + i] = get(block.out, i);
}

static void expect(tn_entry *entry, launch how, const outcome *wanted)
{
    static outcome got;
    run(entry, how, &got);
    for (size_t i = 0; i < got.count; ++i) {
        if (got.values[i] == wanted->values[i] ||
            (isnan(got.values[i]) && isnan(wanted->values[i])))
            continue;
        printf("%s: value %zu is %a, not %a, with n = %d, data %d, %u shares, offset %zu%s\n",
               kernel, i, got.values[i], wanted->values[i], (int)how.n, how.data, how.shares,
               how.offset, how.is_in_place ? ", in place" : "");
        exit(1);
    }
}

static void test_length(tn_entry *shaped, tn_entry *plain, int64_t n)
{
    static outcome wanted;
    const uint32_t shares = 2 + (uint32_t)n % (MOST_PARTS - 1);
    launch how = {n, n % 3 ? WHOLE_NUMBERS : WITH_NAN, strstr(kernel, "inplace") && n % 2, 1, 0};
    run(plain, how, &wanted);
    expect(shaped, how, &wanted);
    how.shares = shares;
    expect(shaped, how, &wanted);

    /* A reduction's parts follow from its range. All else may differ between launches. */
    how.data = FRACTIONS;
    how.shares = reduces ? shares : 1;
    run(shaped, how, &wanted);
    how.shares = shares;
    how.offset = 1 + (size_t)n % 7;
    expect(shaped, how, &wanted);
}

static tn_entry *find_entry(const char *image)
{
    char name[128];
    (void)snprintf(name, sizeof name, "tn_kernel_%s", kernel);
    void *library = dlopen(image, RTLD_NOW);
    void *address = library ? dlsym(library, name) : NULL;
    if (!address) {
        printf("%s\n", dlerror());
        exit(1);
    }
    tn_entry *entry;
    memcpy(&entry, &address, sizeof entry);
    return entry;
}

int main(int count, char **words)
{
    for (int i = 3; i < count; ++i) {
        kernel = words[i];
        is_float = strstr(kernel, "_f32");
        reduces = strstr(kernel, "_reduces");
        tn_entry *shaped = find_entry(words[1]), *plain = find_entry(words[2]);
        for (int64_t n = 0; n <= LONGEST; n += n < 130 ? 1 : 97)
            test_length(shaped, plain, n);
    }
    return count > 3 ? 0 : 1;
}
