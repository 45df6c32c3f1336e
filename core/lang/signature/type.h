/* Element types: the fixed family, and structs, which are kept for the life of the process. Structs
 * with equal names and members are one type, whether a host or a manifest declared them. This
 * concept also implements tenon_type_size, tenon_type_name and tenon_struct_type. */
#ifndef CORE_LANG_SIGNATURE_TYPE_H
#define CORE_LANG_SIGNATURE_TYPE_H

#include <tenon/tenon.h>

/* The most struct types, faulty ones included, that one process can know. */
enum {
    TYPE_MAX_STRUCTS = 65536
};

typedef struct type_member {
    const char *name;
    tenon_type type; /* of an element, if it is an array */
    uint32_t offset_bytes;
} type_member;

typedef struct type_info {
    const char *name;    /* as a kernel spells it */
    const char *members; /* canonical, such as "(double x[3]; int32_t id;)"; null unless a struct */
    uint32_t size_bytes, align_bytes;
    const type_member *member;
    uint32_t member_count;
    uint32_t depth; /* 0 for a scalar, and one more than its deepest member for a struct */
} type_info;

/* Null if `type` is none, or stands for a faulty declaration. Takes no lock. */
const type_info *type_find(tenon_type type);

/* Why type_find gave null: sets the message and returns TENON_ERROR_INVALID_ARGUMENT. */
tenon_status type_refuse(tenon_type type);

/* The type of a laid-out struct, which is copied if it is new. Takes no lock. */
tenon_status type_intern(const type_info *laid_out, tenon_type *type);

/* A type that type_find does not find, and that type_refuse explains with `reason`. It is 0 if it
 * could not be kept. */
tenon_type type_intern_fault(const char *reason);

#endif
