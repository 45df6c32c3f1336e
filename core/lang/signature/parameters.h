/* Reads a kernel's parameters and lays out its argument block. */
#ifndef CORE_LANG_SIGNATURE_PARAMETERS_H
#define CORE_LANG_SIGNATURE_PARAMETERS_H

#include "lang/signature/manifest.h"
#include "lang/signature/scope.h"

/* `list` is "(int64_t n, const double *x)". A fault is TENON_ERROR_SIGNATURE, naming the kernel and
 * the parameter. On success the caller frees parsed->parameters, which holds the strings too. */
tenon_status parameters_parse(scope *in, span name, span list, signature *parsed);

#endif
