#include "memory/labels.h"

#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Past this many, a label is forgotten with its last buffer. Otherwise a program that puts a
 * counter in its labels would make the table grow without end. */
enum {
    LABELS_REMEMBERED = 4096
};

static uint64_t hash_name(const char *name)
{
    uint64_t hash = 0;
    for (; *name; ++name)
        hash = hash * 33 + (unsigned char)*name;
    return hash * 0x9e3779b97f4a7c15 >> 24;
}

static struct label **bucket_of(const struct labels *labels, uint64_t hash)
{
    return &labels->buckets[hash & (labels->bucket_count - 1)];
}

static void insert(struct labels *labels, struct label *label)
{
    struct label **bucket = bucket_of(labels, label->hash);
    label->next = *bucket;
    *bucket = label;
}

static bool grow(struct labels *labels)
{
    struct label **old = labels->buckets;
    const size_t old_count = labels->bucket_count;
    const size_t count = old_count ? 2 * old_count : 64;
    struct label **buckets = calloc(count, sizeof(struct label *));
    if (!buckets)
        return false;
    labels->buckets = buckets;
    labels->bucket_count = count;
    for (size_t i = 0; i < old_count; ++i) {
        for (struct label *label = old[i], *next = NULL; label; label = next) {
            next = label->next;
            insert(labels, label);
        }
    }
    free(old);
    return true;
}

static struct label *find_or_add(struct labels *labels, const char *name)
{
    const uint64_t hash = hash_name(name);
    if (labels->count == labels->bucket_count && !grow(labels))
        return NULL;
    for (struct label *label = *bucket_of(labels, hash); label; label = label->next) {
        if (label->hash == hash && strcmp(label->name, name) == 0)
            return label;
    }
    const size_t size = strlen(name) + 1;
    struct label *label = calloc(1, sizeof *label + size);
    if (!label)
        return NULL;
    label->hash = hash;
    memcpy(label->name, name, size);
    insert(labels, label);
    ++labels->count;
    return label;
}

struct label *labels_charge(struct labels *labels, const char *name, uint64_t bytes)
{
    struct label *label = labels->latest;
    if (!label || strcmp(label->name, name) != 0)
        label = labels->latest = find_or_add(labels, name);
    if (!label)
        return NULL;
    ++label->live_buffers;
    label->live_bytes += bytes;
    if (label->live_bytes > label->peak_bytes)
        label->peak_bytes = label->live_bytes;
    ++labels->live_buffers;
    labels->live_bytes += bytes;
    if (labels->live_bytes > labels->peak_bytes)
        labels->peak_bytes = labels->live_bytes;
    return label;
}

void labels_refund(struct labels *labels, struct label *label, uint64_t bytes)
{
    --labels->live_buffers;
    labels->live_bytes -= bytes;
    label->live_bytes -= bytes;
    if (--label->live_buffers > 0 || labels->count <= LABELS_REMEMBERED)
        return;
    struct label **link = bucket_of(labels, label->hash);
    while (*link != label)
        link = &(*link)->next;
    *link = label->next;
    --labels->count;
    labels->latest = NULL;
    free(label);
}

static int compare(const void *left, const void *right)
{
    const tenon_pool_label *a = left;
    const tenon_pool_label *b = right;
    if (a->live_bytes != b->live_bytes)
        return a->live_bytes > b->live_bytes ? -1 : 1;
    if (a->peak_bytes != b->peak_bytes)
        return a->peak_bytes > b->peak_bytes ? -1 : 1;
    return strcmp(a->label, b->label);
}

/* The sift-down of a heap whose root is the entry that sorts last. Overwrites position `at` with
 * `entry`, and restores the heap below it. */
static void replace_top(tenon_pool_label *heap, size_t count, size_t at, tenon_pool_label entry)
{
    for (size_t child; (child = 2 * at + 1) < count; at = child) {
        child += child + 1 < count && compare(&heap[child + 1], &heap[child]) > 0;
        if (compare(&heap[child], &entry) <= 0)
            break;
        heap[at] = heap[child];
    }
    heap[at] = entry;
}

size_t labels_largest(const struct labels *labels, tenon_pool_label *largest, size_t capacity)
{
    const size_t count = labels->count < capacity ? labels->count : capacity;
    size_t vacant = count;
    for (size_t i = 0; i < labels->bucket_count && count > 0; ++i) {
        for (const struct label *label = labels->buckets[i]; label; label = label->next) {
            tenon_pool_label entry = {"", label->live_bytes, label->peak_bytes,
                                      label->live_buffers};
            snprintf(entry.label, sizeof entry.label, "%s", label->name);
            if (vacant > 0)
                replace_top(largest, count, --vacant, entry);
            else if (compare(&entry, &largest[0]) < 0)
                replace_top(largest, count, 0, entry);
        }
    }
    for (size_t left = count; left > 1; --left) {
        const tenon_pool_label last = largest[left - 1];
        largest[left - 1] = largest[0];
        replace_top(largest, left - 1, 0, last);
    }
    return count;
}

void labels_destroy(struct labels *labels)
{
    for (size_t i = 0; i < labels->bucket_count; ++i) {
        for (struct label *label = labels->buckets[i], *next = NULL; label; label = next) {
            next = label->next;
            free(label);
        }
    }
    free(labels->buckets);
}
