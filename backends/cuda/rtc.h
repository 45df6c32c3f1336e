/* NVRTC: found without being loaded, and loaded only when something must be compiled. */
#ifndef CUDA_RTC_H
#define CUDA_RTC_H

#include <tenon/backend/rtc.h>

enum {
    RTC_MAX_CAPABILITIES = 128
};

typedef struct rtc_table {
    tenon_rtc common; /* its `code` is the cubin */
    struct tenon_rtc_product ptx;
    int major, minor;
    int capabilities[RTC_MAX_CAPABILITIES]; /* those that it knows, then zeros */
} rtc_table;

/* The file that rtc_load loads. Its absence is TENON_ERROR_UNSUPPORTED. */
tenon_status rtc_find(const char **path);

tenon_status rtc_load(const rtc_table **loaded);

#endif
