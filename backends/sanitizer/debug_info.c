/* Opening libdw and an image's DWARF, and finding lines. */
#include "libdw.h"

#include <pthread.h>

struct libdw libdw;
static tenon_library library;

static void open_library(void)
{
#define SYMBOL(name) TENON_SYMBOL(libdw, name, true)
    const tenon_symbol symbols[] = {LIBDW_FUNCTIONS(SYMBOL)};
    tenon_library_open(&library, "libdw.so.1", symbols, sizeof symbols / sizeof *symbols);
    if (library.status == TENON_OK && !library.missing)
        (void)libdw.elf_version(EV_CURRENT);
}

tenon_status debug_info_start(void)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, open_library);
    if (library.status != TENON_OK)
        return TENON_FAIL(library.status, "%s\ninstall elfutils' libdw (libdw1 on Debian)",
                          library.problem);
    if (library.missing)
        return TENON_FAIL(TENON_ERROR_DRIVER, "libdw.so.1 is too old: it lacks %s",
                          library.missing);
    return TENON_OK;
}

static bool read_unit(debug_info *self, uint64_t size)
{
    Dwarf_Off next = 0;
    size_t header_bytes = 0;
    self->elf = libdw.elf_memory(self->bytes, size);
    self->dwarf = self->elf ? libdw.dwarf_begin_elf(self->elf, DWARF_C_READ, NULL) : NULL;
    return self->dwarf &&
           libdw.dwarf_nextcu(self->dwarf, 0, &next, &header_bytes, NULL, NULL, NULL) == 0 &&
           libdw.dwarf_offdie(self->dwarf, header_bytes, &self->unit);
}

tenon_status debug_info_open(const void *image, uint64_t size, debug_info **info)
{
    debug_info *self = calloc(1, sizeof *self);
    char *bytes = malloc(size);
    if (!self || !bytes) {
        free(self);
        free(bytes);
        return TENON_FAIL_TO_ALLOCATE("an image's debug information");
    }
    self->bytes = memcpy(bytes, image, size);
    if (!read_unit(self, size)) {
        debug_info_close(self);
        return TENON_FAIL(TENON_ERROR_BAD_PLUGIN,
                          "the image has no debug information; look for -s among the plugin's "
                          "compiler options");
    }
    *info = self;
    return TENON_OK;
}

void debug_info_close(debug_info *info)
{
    if (!info)
        return;
    (void)libdw.dwarf_end(info->dwarf);
    (void)libdw.elf_end(info->elf);
    free(info->tables);
    free(info->bytes);
    free(info);
}

/* libdw puts the compiler's working folder before a relative name. The author never wrote that, and
 * a source that was compiled at run time need not be a file at all. */
static const char *as_written(debug_info *info, const char *path)
{
    Dwarf_Attribute attribute;
    const char *folder =
        libdw.dwarf_formstring(libdw.dwarf_attr_integrate(&info->unit, DW_AT_comp_dir, &attribute));
    const size_t length = folder ? strlen(folder) : 0;
    if (!path)
        return "?";
    return length && strncmp(path, folder, length) == 0 && path[length] == '/' ? path + length + 1
                                                                               : path;
}

static source_line line_of_call(debug_info *info, Dwarf_Die *call)
{
    Dwarf_Files *files = NULL;
    size_t count = 0;
    const char *path = NULL;
    if (libdw.dwarf_getsrcfiles(&info->unit, &files, &count) == 0)
        path = libdw.dwarf_filesrc(files, die_number(call, DW_AT_call_file, 0), NULL, NULL);
    return (source_line){as_written(info, path), (int)die_number(call, DW_AT_call_line, 0)};
}

/* Appends the inlined calls within a scope that hold the address, the innermost first. */
/* NOLINTNEXTLINE(misc-no-recursion): as deep as the scopes of a kernel */
static size_t add_calls(debug_info *info, Dwarf_Die *scope, Dwarf_Addr address, source_line *lines,
                        size_t capacity)
{
    EACH_CHILD(child, scope) {
        if (libdw.dwarf_haspc(&child, address) <= 0)
            continue;
        size_t count = add_calls(info, &child, address, lines, capacity);
        if (libdw.dwarf_tag(&child) == DW_TAG_inlined_subroutine && count < capacity)
            lines[count++] = line_of_call(info, &child);
        return count;
    }
    return 0;
}

size_t debug_info_locate(debug_info *info, uint32_t site, source_line *lines, size_t capacity)
{
    const Dwarf_Addr address = site - 1;
    Dwarf_Line *line = libdw.dwarf_getsrc_die(&info->unit, address);
    lines[0] =
        (source_line){as_written(info, line ? libdw.dwarf_linesrc(line, NULL, NULL) : NULL), 0};
    if (line)
        (void)libdw.dwarf_lineno(line, &lines[0].line);
    return 1 + add_calls(info, &info->unit, address, lines + 1, capacity - 1);
}
