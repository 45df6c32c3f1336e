/* Element types: the fixed family, and structs, which are kept for the life of the process. Structs
 * with equal names and members are one type, whether a host or a manifest declared them. This
 * concept also implements tenon_type_size, tenon_type_name and tenon_struct_type. */
#ifndef CORE_SIGNATURE_TYPE_H
#define CORE_SIGNATURE_TYPE_H

#include <tenon/tenon.h>

typedef struct type_info {
    const char *name;    /* as a kernel spells it */
    const char *members; /* canonical, such as "(double x[3]; int32_t id;)"; null unless a struct */
    uint32_t size_bytes, align_bytes;
} type_info;

/* Null if `type` is none, or stands for a faulty declaration. Takes no lock. */
const type_info *type_find(tenon_type type);

/* Why type_find gave null: sets the message and returns TENON_ERROR_INVALID_ARGUMENT. */
tenon_status type_refuse(tenon_type type);

#endif
