#include "image.h"

#include "access.h"
#include "loops.h"
#include "streams.h"

#include <tenon/kernel/types.h>

#include <dlfcn.h>
#include <link.h>

bool image_holds(const checked_image *image, uintptr_t address, uint64_t bytes)
{
    const tenon_elf *elf = &image->elf;
    for (size_t i = 0; i < elf->header.e_phnum; ++i) {
        Elf64_Phdr segment;
        memcpy(&segment, elf->file.at + elf->header.e_phoff + i * sizeof segment, sizeof segment);
        const uint64_t offset = address - image->address - segment.p_vaddr;
        if (segment.p_type == PT_LOAD && offset < segment.p_filesz &&
            bytes <= segment.p_filesz - offset)
            return true;
    }
    return false;
}

/* Gives a loaded image the table that its hooks call. */
static tenon_status attach(checked_image *self, const void *bytes, uint64_t size)
{
    const tn_checks **table = dlsym(self->plain->library, TN_STRING(TN_CHECKS_SYMBOL));
    struct link_map *map = NULL;
    if (!table || dlinfo(self->plain->library, RTLD_DI_LINKMAP, &map) != 0)
        return TENON_FAIL(TENON_ERROR_BAD_PLUGIN,
                          "the image was not built for this version of the sanitizer backend");
    if (size >> SITE_BITS)
        return TENON_FAIL(TENON_ERROR_UNSUPPORTED,
                          "the sanitizer checks images of up to %d MiB; divide the kernels among "
                          "several sources",
                          1 << (SITE_BITS - 20));
    *table = &kernel_checks;
    self->address = map->l_addr;
    (void)tenon_elf_open(bytes, size, &self->elf);
    return debug_info_open(bytes, size, &self->source);
}

static void release(checked_image *self)
{
    debug_info_close(self->source);
    if (self->plain)
        image_unload(self->plain);
    free(self);
}

tenon_status checked_image_load(tenon_backend_device *device, const char *tag, const void *bytes,
                                uint64_t size, tenon_backend_image **image)
{
    checked_image *self = calloc(1, sizeof *self);
    if (!self)
        return TENON_FAIL_TO_ALLOCATE("an image");
    tenon_status status = image_load(device, tag, bytes, size, &self->plain);
    if (status == TENON_OK)
        status = attach(self, bytes, size);
    if (status == TENON_OK)
        *image = (tenon_backend_image *)self;
    else
        release(self);
    return status;
}

void checked_image_unload(tenon_backend_image *image)
{
    release((checked_image *)image);
}

static void read_variables(void *kernel)
{
    checked_kernel *self = kernel;
    debug_info_read_kernel(self->image->source, self->name, &self->variables);
    if (self->variables.parameter_count != self->signature->parameter_count)
        sanitizer_stop(TENON_FAIL(TENON_ERROR_BAD_PLUGIN,
                                  "the image's debug information does not describe it"));
}

static void release_kernel(checked_kernel *self)
{
    kernel_variables_release(&self->variables);
    if (self->plain)
        kernel_release(self->plain);
    free(self);
}

tenon_status checked_kernel_find(tenon_backend_image *image,
                                 const tenon_kernel_signature *signature,
                                 tenon_kernel_limits *limits, tenon_backend_kernel **kernel)
{
    checked_kernel *self = calloc(1, sizeof *self);
    if (!self)
        return TENON_FAIL_TO_ALLOCATE("a kernel");
    self->image = (checked_image *)image;
    self->signature = signature;
    self->name = signature->symbol + strlen("tn_kernel_");
    tenon_status status = kernel_find(self->image->plain, signature, limits, &self->plain);
    if (status == TENON_OK) {
        sanitizer_lock();
        status = sanitizer_try(read_variables, self);
        sanitizer_unlock();
    }
    if (status == TENON_OK)
        *kernel = (tenon_backend_kernel *)self;
    else
        release_kernel(self);
    return status;
}

/* The core has waited for the device. The history of a page may name the kernel, and only what is
 * past is sure never to be read again. */
void checked_kernel_release(tenon_backend_kernel *kernel)
{
    sanitizer_lock();
    streams_settle();
    sanitizer_unlock();
    release_kernel((checked_kernel *)kernel);
}
