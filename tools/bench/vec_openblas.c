/* OpenBLAS as the vec suite's baseline. Its OpenMP build shares the backend's own threads; the idle
 * threads of its other build compete with them. */
#include "vec.h"

#include <dlfcn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static struct {
    float (*sdot)(int, const void *, int, const void *, int);
    double (*ddot)(int, const void *, int, const void *, int);
    void (*dotc[2])(int, const void *, int, const void *, int, void *);
    float (*narrow_norm[2])(int, const void *, int);
    double (*wide_norm[2])(int, const void *, int);
    void (*saxpy)(int, float, const void *, int, void *, int);
    void (*daxpy)(int, double, const void *, int, void *, int);
    void (*complex_axpy[2])(int, const void *, const void *, int, void *, int);
    void (*sscal)(int, float, void *, int);
    void (*dscal)(int, double, void *, int);
    void (*complex_scal[2])(int, const void *, void *, int);
    void (*set_threads)(int);
    int (*threading)(void);
    const char *(*core)(void);
} vendor;

static const struct symbol {
    const char *name;
    void *slot;
} symbols[] = {
    {"cblas_sdot", &vendor.sdot},
    {"cblas_ddot", &vendor.ddot},
    {"cblas_cdotc_sub", &vendor.dotc[0]},
    {"cblas_zdotc_sub", &vendor.dotc[1]},
    {"cblas_snrm2", &vendor.narrow_norm[0]},
    {"cblas_scnrm2", &vendor.narrow_norm[1]},
    {"cblas_dnrm2", &vendor.wide_norm[0]},
    {"cblas_dznrm2", &vendor.wide_norm[1]},
    {"cblas_saxpy", &vendor.saxpy},
    {"cblas_daxpy", &vendor.daxpy},
    {"cblas_caxpy", &vendor.complex_axpy[0]},
    {"cblas_zaxpy", &vendor.complex_axpy[1]},
    {"cblas_sscal", &vendor.sscal},
    {"cblas_dscal", &vendor.dscal},
    {"cblas_cscal", &vendor.complex_scal[0]},
    {"cblas_zscal", &vendor.complex_scal[1]},
    {"openblas_set_num_threads", &vendor.set_threads},
    {"openblas_get_parallel", &vendor.threading},
    {"openblas_get_corename", &vendor.core},
};

static void run_real(blas_call *call)
{
    const int n = call->count;
    blas_scalar *scalar = &call->scalar;
    const bool wide = call->type == TENON_F64;
    if (call->routine == BLAS_DOT && wide)
        scalar->wide[0] = vendor.ddot(n, call->x, 1, call->y, 1);
    else if (call->routine == BLAS_DOT)
        scalar->narrow[0] = vendor.sdot(n, call->x, 1, call->y, 1);
    else if (call->routine == BLAS_AXPY && wide)
        vendor.daxpy(n, scalar->wide[0], call->x, 1, call->y, 1);
    else if (call->routine == BLAS_AXPY)
        vendor.saxpy(n, scalar->narrow[0], call->x, 1, call->y, 1);
    else if (wide)
        vendor.dscal(n, scalar->wide[0], call->y, 1);
    else
        vendor.sscal(n, scalar->narrow[0], call->y, 1);
}

static void run(blas_call *call)
{
    const int n = call->count;
    const bool wide = vec_is_double(call->type);
    const bool is_complex = call->type >= TENON_C64;
    if (call->routine == BLAS_NORM && wide)
        call->scalar.wide[0] = vendor.wide_norm[is_complex](n, call->x, 1);
    else if (call->routine == BLAS_NORM)
        call->scalar.narrow[0] = vendor.narrow_norm[is_complex](n, call->x, 1);
    else if (!is_complex)
        run_real(call);
    else if (call->routine == BLAS_DOT)
        vendor.dotc[wide](n, call->x, 1, call->y, 1, &call->scalar);
    else if (call->routine == BLAS_AXPY)
        vendor.complex_axpy[wide](n, &call->scalar, call->x, 1, call->y, 1);
    else
        vendor.complex_scal[wide](n, &call->scalar, call->y, 1);
}

static void copy(void *to, const void *from, size_t bytes)
{
    memcpy(to, from, bytes);
}

static void wait_for_nothing(void)
{
}

/* On a processor that it does not know, OpenBLAS falls back to kernels that would flatter Tenon. */
static bool has_kernels_for(const char *arch, const char *core)
{
    if (strcmp(arch, "x86-64-v4") == 0)
        return strstr("SkylakeX Cooperlake SapphireRapids", core) != NULL;
    return strcmp(arch, "x86-64-v3") != 0 || strstr("Haswell Zen", core) != NULL;
}

const blas *vec_openblas(const bench *on)
{
    static char name[96];
    static const blas openblas = {name, bench_allocate, free, copy, run, wait_for_nothing, NULL};
    void *library = dlopen("libopenblas.so.0", RTLD_NOW | RTLD_LOCAL);
    for (size_t i = 0; i < sizeof symbols / sizeof *symbols; ++i) {
        void *address = library ? dlsym(library, symbols[i].name) : NULL;
        if (!address) {
            bench_skip("vec's baseline", dlerror());
            return NULL;
        }
        memcpy(symbols[i].slot, &address, sizeof address);
    }
    if (!has_kernels_for(on->info->arch, vendor.core())) {
        snprintf(name, sizeof name, "OpenBLAS chose its %s kernels; set OPENBLAS_CORETYPE",
                 vendor.core());
        bench_skip("vec's baseline", name);
        return NULL;
    }
    vendor.set_threads((int)on->info->compute_units);
    snprintf(name, sizeof name, "OpenBLAS, %s, %s", vendor.core(),
             vendor.threading() == 2 ? "OpenMP" : "its own threads");
    return &openblas;
}
