/* Copying into memory that only a device will read. */
#ifndef CORE_TRANSFER_NONTEMPORAL_H
#define CORE_TRANSFER_NONTEMPORAL_H

#include <stdint.h>
#include <string.h>

#if defined(__x86_64__)
#include <emmintrin.h>

/* As memcpy, but its stores bypass the caches. That is twice as fast when they lack the target. */
static inline void copy_nontemporal(char *to, const char *from, size_t bytes)
{
    size_t done = -(uintptr_t)to % sizeof(__m128i);
    done = done < bytes ? done : bytes;
    memcpy(to, from, done);
#pragma GCC unroll 4
    for (; bytes - done >= sizeof(__m128i); done += sizeof(__m128i))
        _mm_stream_si128((void *)(to + done), _mm_loadu_si128((const void *)(from + done)));
    memcpy(to + done, from + done, bytes - done);
    _mm_sfence();
}
#else
#define copy_nontemporal memcpy
#endif

#endif
