/* Filling a buffer, through the backend's built-in kernels. */
#include "capture/capture.h"
#include "launch/launch.h"
#include "memory/buffer.h"
#include "module/convert.h"
#include "stream/stream.h"

#include <stdlib.h>
#include <string.h>

enum {
    PATTERN_BYTES = 256
};

/* The built-in kernels for an element that is one or two aligned words. Any other element goes
 * through fill_pattern. */
static const struct word_fill {
    const char *kernel;
    tenon_type word;
    uint32_t word_bytes, words;
} word_fills[] = {
    {"fill_8", TENON_U8, 1, 1},         {"fill_16", TENON_U16, 2, 1},
    {"fill_32", TENON_U32, 4, 1},       {"fill_64", TENON_U64, 8, 1},
    {"fill_pairs_32", TENON_U32, 4, 2}, {"fill_pairs_64", TENON_U64, 8, 2},
};

static tenon_status fill_words(struct stream *on, tenon_buffer buffer, const struct word_fill *how,
                               const uint8_t *element)
{
    struct kernel *kernel = NULL;
    TRY(module_kernel(on->physical->builtins, how->kernel, &kernel));
    const struct fill_part part = {buffer.type, 1, 0, how->words * how->word_bytes};
    buffer.type = how->word;
    buffer.count *= how->words;
    tenon_arg args[4] = {tenon_arg_signed(TENON_I64, buffer.count)};
    for (size_t i = 0; i < how->words; ++i) {
        args[1 + i] = tenon_arg_unsigned(how->word, 0);
        memcpy(&args[1 + i].value.natural, element + i * how->word_bytes, how->word_bytes);
    }
    args[1 + how->words] = tenon_arg_buffer(buffer);
    return launch_fill(on, kernel, tenon_items(buffer.count), args, 2 + (size_t)how->words, &part);
}

/* Each launch stores up to PATTERN_BYTES of every element, so a larger element takes several. */
static tenon_status fill_pattern(struct stream *on, tenon_buffer buffer, int64_t element_bytes,
                                 const uint8_t *element)
{
    struct kernel *kernel = NULL;
    TRY(module_kernel(on->physical->builtins, "fill_pattern", &kernel));
    for (int64_t done = 0; buffer.count > 0 && done < element_bytes; done += PATTERN_BYTES) {
        const int64_t left = element_bytes - done;
        const int64_t width = left < PATTERN_BYTES ? left : PATTERN_BYTES;
        const tenon_buffer bytes = {buffer.allocation, buffer.offset_bytes + (uint64_t)done,
                                    buffer.count * element_bytes - done, TENON_U8, 0};
        uint8_t pattern[PATTERN_BYTES] = {0};
        memcpy(pattern, element + done, (size_t)width);
        const tenon_arg args[] = {tenon_arg_signed(TENON_I64, buffer.count),
                                  tenon_arg_signed(TENON_I64, element_bytes),
                                  tenon_arg_signed(TENON_I64, width),
                                  tenon_arg_struct(kernel->signature->parameters[3].type, pattern),
                                  tenon_arg_buffer(bytes)};
        const struct fill_part part = {buffer.type, 3, (uint32_t)done, (uint32_t)width};
        TRY(launch_fill(on, kernel, tenon_items(buffer.count * width), args, 5, &part));
    }
    return TENON_OK;
}

static tenon_status fill(struct stream *on, tenon_buffer buffer, tenon_arg value,
                         const char *caller)
{
    struct region region;
    TRY(buffer_resolve(&buffer, on->physical, caller, &region));
    const type_info *type = type_find(buffer.type);
    uint8_t scalar[sizeof(tn_c128)];
    const uint8_t *element = convert_value(&value, buffer.type, scalar);
    if (!element)
        return TENON_FAIL(TENON_ERROR_SIGNATURE, "%s: cannot fill \"%s\", a buffer of %s: %s",
                          caller, region_label(&region), type->name, tenon_last_error());
    for (size_t i = 0; i < sizeof word_fills / sizeof *word_fills; ++i) {
        const struct word_fill *how = &word_fills[i];
        if (how->word_bytes == type->align_bytes &&
            how->word_bytes * how->words == type->size_bytes)
            return fill_words(on, buffer, how, element);
    }
    return fill_pattern(on, buffer, type->size_bytes, element);
}

tenon_status tenon_fill(tenon_stream *stream, tenon_buffer buffer, tenon_arg value)
{
    RESOLVE(stream, on, HANDLE_STREAM, stream);
    return capture_outcome(on, fill(on, buffer, value, __func__));
}

tenon_status tenon_alloc_filled(tenon_stream *stream, const char *label, tenon_type type,
                                int64_t count, tenon_arg value, tenon_buffer *buffer)
{
    TRY(tenon_alloc(stream, label, type, count, buffer));
    const tenon_status status = tenon_fill(stream, *buffer, value);
    if (status != TENON_OK) {
        (void)tenon_free(stream, *buffer);
        *buffer = (tenon_buffer){0};
    }
    return status;
}
