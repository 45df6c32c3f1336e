/* The part of the "offset" style that rewrites a kernel's parameters. */
#ifndef CORE_LANG_REWRITE_OPENCL_C_KERNEL_H
#define CORE_LANG_REWRITE_OPENCL_C_KERNEL_H

#include "lang/parser/tree.h"
#include "lang/signature/manifest.h"

/* `declarator` is that of a kernel with a body. */
void opencl_c_rewrite_head(const unit *source, const node *declarator, const manifest *declared);

#endif
