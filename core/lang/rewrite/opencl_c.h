/* The "offset" style of entries, for a device whose buffers are handles and whose compiler takes
 * OpenCL C. It rewrites a source in which the dialect's macros have been expanded too:
 *
 *   - A kernel begins with `__kernel void NAME(...)`. Each pointer parameter becomes a base and a
 *     uint64_t offset in bytes, and each result three such pairs and a uint64_t ticket.
 *   - A kernel with results takes a last uint32_t, `tn_parts`, and owns a __local array,
 *     `tn_fold_space`, and a constant, `tn_declared_size`, which is its group size or else 0. In
 *     other kernels `tn_parts` is the constant 0.
 *   - A kernel with dynamic shared memory takes a __local pointer to it, after all of those.
 *   - A declaration that holds the word TN_SHARED moves to the kernel's outermost scope, and a
 *     constant table to the file's scope and the __constant address space.
 *   - A declaration that begins with the word TN_RECORD_STORAGE is dropped.
 *
 * The dialect steers the rest with three pragmas:
 *
 *   #pragma tenon emit DIRECTIVE   passes a directive on to the device's own preprocessor
 *   #pragma tenon rename WORDS     frees words that C allows as names and the device reserves
 *   #pragma tenon omit WORDS       drops each declaration that needs one of the words, directly or
 *                                  not; a kernel leaves `typedef int tn_omitted_NAME;` behind */
#ifndef CORE_LANG_REWRITE_OPENCL_C_H
#define CORE_LANG_REWRITE_OPENCL_C_H

#include "lang/signature/manifest.h"

/* Appends the image to `image`, with #line directives that name the user's lines. A fault in the
 * source is TENON_ERROR_COMPILE, and names its file and line. */
tenon_status opencl_c_rewrite(const char *preprocessed, const manifest *declared, text *image);

#endif
