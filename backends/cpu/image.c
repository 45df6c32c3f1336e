/* Images and their kernels. An image is a shared library that exports an entry for each kernel. */
#include "backend.h"
#include "frames.h"
#include "library.h"

#include <tenon/backend/elf.h>

#include <dlfcn.h>
#include <stdlib.h>
#include <string.h>

enum {
    /* Every thread that can call Tenon has this much stack to spare. */
    SMALL_STACK_BYTES = 8 << 10,
    /* For small frames, the C library's functions, and a signal's handler. */
    STACK_MARGIN_BYTES = 64 << 10
};

/* The loader maps segments without looking at the file's length, and a short file then faults. */
static bool segments_fit(const tenon_elf *elf)
{
    tenon_bytes table;
    if (!tenon_bytes_part(elf->file, elf->header.e_phoff, elf->header.e_phnum * sizeof(Elf64_Phdr),
                          &table))
        return false;
    for (tenon_bytes part; tenon_bytes_take(&table, sizeof(Elf64_Phdr), &part);) {
        Elf64_Phdr segment;
        memcpy(&segment, part.at, sizeof segment);
        if (!tenon_bytes_part(elf->file, segment.p_offset, segment.p_filesz, &part))
            return false;
    }
    return true;
}

static tenon_status check_library(const cpu_level *level, const char *bytes, uint64_t size)
{
    tenon_elf elf;
    if (!tenon_elf_open(bytes, size, &elf) || elf.header.e_type != ET_DYN)
        return TENON_FAIL(TENON_ERROR_BAD_PLUGIN, "the image for %s is no 64-bit shared library",
                          level->tag);
    if (elf.header.e_machine != level->machine)
        return TENON_FAIL(TENON_ERROR_BAD_PLUGIN,
                          "the image for %s was compiled for another instruction set (ELF machine "
                          "%u, not %u)",
                          level->tag, elf.header.e_machine, level->machine);
    if (!segments_fit(&elf))
        return TENON_FAIL(TENON_ERROR_BAD_PLUGIN, "the image for %s is truncated", level->tag);
    return TENON_OK;
}

/* tn_dialect.h leaves a mark in each object, with the level that its compiler could use. */
static tenon_status check_marks(const cpu_level *level, const char *bytes, uint64_t size)
{
    static const char mark[] = "tenon-cpu-target ";
    const char *const end = bytes + size;
    bool marked = false;
    for (const char *at = bytes; (at = memmem(at, (size_t)(end - at), mark, sizeof mark - 1));) {
        at += sizeof mark - 1;
        const cpu_level *compiled = cpu_level_find(at);
        if (compiled && compiled != level)
            return TENON_FAIL(TENON_ERROR_BAD_PLUGIN,
                              "the image for %s was compiled for %s; look for -march or other -m "
                              "options among the plugin's compiler options",
                              level->tag, compiled->tag);
        marked |= compiled != NULL;
    }
    if (!marked)
        return TENON_FAIL(TENON_ERROR_BAD_PLUGIN,
                          "the image for %s was not compiled with the cpu backend's dialect",
                          level->tag);
    return TENON_OK;
}

tenon_status image_check(const char *tag, const void *bytes, uint64_t size)
{
    const cpu_level *level = cpu_level_find(tag);
    if (!level)
        return tag_check(tag);
    const tenon_status status = check_library(level, bytes, size);
    return status == TENON_OK ? check_marks(level, bytes, size) : status;
}

/* The image has passed image_check. */
static uint64_t stack_needed(const void *bytes, uint64_t size)
{
    tenon_elf elf = {0};
    (void)tenon_elf_open(bytes, size, &elf);
    uint64_t frames = 0;
    for (size_t i = 0; i < elf.header.e_phnum; ++i) {
        Elf64_Phdr segment;
        memcpy(&segment, elf.file.at + elf.header.e_phoff + i * sizeof segment, sizeof segment);
        if (segment.p_type == PT_LOAD && segment.p_flags & PF_X)
            frames +=
                cpu_frames_bytes(elf.header.e_machine,
                                 (tenon_bytes){elf.file.at + segment.p_offset, segment.p_filesz});
    }
    return frames > SMALL_STACK_BYTES ? frames + STACK_MARGIN_BYTES : 0;
}

tenon_status image_load(tenon_backend_device *device, const char *tag, const void *bytes,
                        uint64_t size, tenon_backend_image **image)
{
    (void)device;
    tenon_status status = image_check(tag, bytes, size);
    if (status != TENON_OK)
        return status;
    tenon_backend_image *loaded = malloc(sizeof *loaded);
    if (!loaded)
        return TENON_FAIL_TO_ALLOCATE("an image");
    loaded->stack_bytes = stack_needed(bytes, size);
    status = cpu_library_open(bytes, size, loaded);
    if (status == TENON_OK)
        *image = loaded;
    else
        free(loaded);
    return status;
}

void image_unload(tenon_backend_image *image)
{
    cpu_library_close(image);
    free(image);
}

tenon_status kernel_find(tenon_backend_image *image, const tenon_kernel_signature *signature,
                         tenon_kernel_limits *limits, tenon_backend_kernel **kernel)
{
    (void)limits;
    void *entry = dlsym(image->library, signature->symbol);
    if (!entry)
        return TENON_FAIL(TENON_ERROR_BAD_PLUGIN, "the image does not export %s",
                          signature->symbol);
    *kernel = calloc(1, sizeof **kernel);
    if (!*kernel)
        return TENON_FAIL_TO_ALLOCATE("a kernel");
    memcpy(&(*kernel)->entry, &entry, sizeof entry);
    (*kernel)->result_count = signature->result_count;
    (*kernel)->stack_bytes = image->stack_bytes;
    return TENON_OK;
}

void kernel_release(tenon_backend_kernel *kernel)
{
    free(kernel);
}
