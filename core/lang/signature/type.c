#include "lang/signature/type.h"

#include "base/error.h"

#include <stdatomic.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

enum {
    FIRST_STRUCT = 256,
    BUCKETS = 4096
};

#define SCALAR(type)                                                             \
    {                                                                            \
        .name = #type, .size_bytes = sizeof(type), .align_bytes = _Alignof(type) \
    }

static const type_info scalars[] = {
    [TENON_I8] = SCALAR(int8_t),    [TENON_I16] = SCALAR(int16_t),  [TENON_I32] = SCALAR(int32_t),
    [TENON_I64] = SCALAR(int64_t),  [TENON_U8] = SCALAR(uint8_t),   [TENON_U16] = SCALAR(uint16_t),
    [TENON_U32] = SCALAR(uint32_t), [TENON_U64] = SCALAR(uint64_t), [TENON_F32] = SCALAR(float),
    [TENON_F64] = SCALAR(double),   [TENON_C64] = SCALAR(tn_c64),   [TENON_C128] = SCALAR(tn_c128),
};

/* Never changed or freed once published. A fault has no size, and its reason for `members`. */
typedef struct interned {
    type_info info;
    tenon_type type;
    const struct interned *next; /* in its bucket */
    type_member member[];        /* followed by the strings */
} interned;

static _Atomic(const interned *) by_number[TYPE_MAX_STRUCTS];
static _Atomic(const interned *) by_hash[BUCKETS];
static atomic_uint_fast64_t numbers_taken;

static const interned *find_interned(tenon_type type)
{
    if (type < FIRST_STRUCT || type - FIRST_STRUCT >= TYPE_MAX_STRUCTS)
        return NULL;
    return atomic_load_explicit(&by_number[type - FIRST_STRUCT], memory_order_acquire);
}

const type_info *type_find(tenon_type type)
{
    if (type >= TENON_I8 && type <= TENON_C128)
        return &scalars[type];
    const interned *found = find_interned(type);
    return found && found->info.size_bytes > 0 ? &found->info : NULL;
}

tenon_status type_refuse(tenon_type type)
{
    const interned *found = find_interned(type);
    if (found && found->info.size_bytes == 0)
        return TENON_FAIL(TENON_ERROR_INVALID_ARGUMENT, "%s", found->info.members);
    return TENON_FAIL(TENON_ERROR_INVALID_ARGUMENT,
                      "%u is not an element type: use a constant such as TENON_F64, or "
                      "TENON_STRUCT(name)",
                      type);
}

size_t tenon_type_size(tenon_type type)
{
    const type_info *info = type_find(type);
    return info ? info->size_bytes : 0;
}

const char *tenon_type_name(tenon_type type)
{
    const type_info *info = type_find(type);
    return info ? info->name : "an unknown type";
}

/* Equal text is not enough: two nested structs may share a name and differ inside. */
static bool is_same(const type_info *a, const type_info *b)
{
    if (a->member_count != b->member_count || strcmp(a->name, b->name) != 0 ||
        strcmp(a->members, b->members) != 0)
        return false;
    for (uint32_t i = 0; i < a->member_count; ++i) {
        if (a->member[i].type != b->member[i].type)
            return false;
    }
    return true;
}

static uint32_t mix(uint32_t hash, const char *string)
{
    for (; *string; ++string)
        hash = (hash ^ (unsigned char)*string) * 16777619U;
    return hash;
}

static const interned *find_same(const interned *bucket, const type_info *info)
{
    while (bucket && !is_same(&bucket->info, info))
        bucket = bucket->next;
    return bucket;
}

static const char *copy_string(char **space, const char *string)
{
    const size_t bytes = strlen(string) + 1;
    const char *copy = memcpy(*space, string, bytes);
    *space += bytes;
    return copy;
}

static interned *copy_info(const type_info *info)
{
    size_t bytes = sizeof(interned) + strlen(info->name) + strlen(info->members) + 2;
    for (uint32_t i = 0; i < info->member_count; ++i)
        bytes += sizeof(type_member) + strlen(info->member[i].name) + 1;
    interned *copy = malloc(bytes);
    if (!copy)
        return NULL;
    char *space = (char *)(copy->member + info->member_count);
    copy->info = *info;
    copy->info.name = copy_string(&space, info->name);
    copy->info.members = copy_string(&space, info->members);
    copy->info.member = copy->member;
    for (uint32_t i = 0; i < info->member_count; ++i) {
        copy->member[i] = info->member[i];
        copy->member[i].name = copy_string(&space, info->member[i].name);
    }
    return copy;
}

static tenon_status number_copy(const type_info *info, interned **numbered)
{
    interned *copy = copy_info(info);
    if (!copy)
        return FAIL_NO_MEMORY();
    const uint_fast64_t number = atomic_fetch_add(&numbers_taken, 1);
    if (number >= TYPE_MAX_STRUCTS) {
        free(copy);
        return TENON_FAIL(TENON_ERROR_OUT_OF_MEMORY,
                          "this process has reached the limit of %d struct types",
                          TYPE_MAX_STRUCTS);
    }
    copy->type = (tenon_type)(FIRST_STRUCT + number);
    atomic_store(&by_number[number], copy);
    *numbered = copy;
    return TENON_OK;
}

/* No lock, so a fork cannot leave one held. The loser of a race leaves a number unused. */
tenon_status type_intern(const type_info *laid_out, tenon_type *type)
{
    const uint32_t bucket = mix(mix(2166136261U, laid_out->name), laid_out->members) % BUCKETS;
    const interned *first = atomic_load(&by_hash[bucket]);
    const interned *found = find_same(first, laid_out);
    interned *mine = NULL;
    if (!found)
        TRY(number_copy(laid_out, &mine));
    while (!found) {
        mine->next = first;
        const bool won = atomic_compare_exchange_strong(&by_hash[bucket], &first, mine);
        found = won ? mine : find_same(first, laid_out);
    }
    *type = found->type;
    return TENON_OK;
}

tenon_type type_intern_fault(const char *reason)
{
    tenon_type type = 0;
    return type_intern(&(type_info){.name = "", .members = reason}, &type) == TENON_OK ? type : 0;
}
