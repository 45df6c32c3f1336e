/* dlopen takes a path, and another file may be put at that path between the check and the load.
 * Opening /proc/PID/fd/N avoids the race, but then $ORIGIN no longer gives the library's folder. So
 * a library that depends on its folder is opened by its path instead, which must name the checked
 * file both before and after the dlopen. */
#include "loader/plugin/linker.h"

#include "base/fp_modes.h"
#include "loader/plugin/detach.h"
#include "loader/plugin/dynamic.h"

#include <dlfcn.h>
#include <limits.h>
#include <link.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static bool names_file(const char *name, const plugin_file *file)
{
    struct stat now;
    return stat(name, &now) == 0 && same_inode(&now, &file->stamp);
}

static bool is_loaded(const char *name)
{
    void *library = dlopen(name, RTLD_LAZY | RTLD_NOLOAD);
    if (library)
        dlclose(library);
    else
        dlerror();
    return library != NULL;
}

/* Whether an entry of `rpath` that starts with $ORIGIN may lead to `needed`. */
static bool is_found_through_origin(const char *path, const char *rpath, const char *needed)
{
    const int folder_length = (int)(strrchr(path, '/') - path);
    for (const char *rest = rpath; (rest = strstr(rest, "ORIGIN"));) {
        rest += strlen("ORIGIN");
        rest += *rest == '}';
        const size_t length = strcspn(rest, ":");
        char place[PATH_MAX];
        const int size = snprintf(place, sizeof place, "%.*s%.*s/%s", folder_length, path,
                                  (int)length, rest, needed);
        if (size >= PATH_MAX || memchr(rest, '$', length) || access(place, F_OK) == 0)
            return true;
    }
    return false;
}

static bool depends_on_its_folder(const char *path, const dynamic *library)
{
    const char *rpath = "";
    for (const Elf64_Dyn *it = library->entries; it < library->entries + library->entry_count;
         ++it) {
        if (it->d_tag == DT_RUNPATH || (it->d_tag == DT_RPATH && !*rpath))
            rpath = dynamic_string(library, it->d_un.d_val);
    }
    for (const Elf64_Dyn *it = library->entries; it < library->entries + library->entry_count;
         ++it) {
        const char *needed = it->d_tag == DT_NEEDED ? dynamic_string(library, it->d_un.d_val) : "";
        if (strchr(needed, '$') ||
            (*needed && is_found_through_origin(path, rpath, needed) && !is_loaded(needed)))
            return true;
    }
    return dynamic_imports(library, "dladdr") || dynamic_imports(library, "dlinfo") ||
           (strstr(rpath, "ORIGIN") && dynamic_imports(library, "dlopen"));
}

/* Prefers the process's ID to /proc/self. A debugger opens a library by its name, and "self" would
 * then be the debugger. */
static bool name_by_descriptor(const plugin_file *file, char name[PATH_MAX])
{
    snprintf(name, PATH_MAX, "/proc/%ld/fd/%d", (long)getpid(), file->elf.descriptor);
    if (names_file(name, file))
        return true;
    snprintf(name, PATH_MAX, "/proc/self/fd/%d", file->elf.descriptor);
    return names_file(name, file);
}

/* dlopen would expand a "$" in the name. */
static bool name_by_path(const char *path, const plugin_file *file, char name[PATH_MAX])
{
    return realpath(path, name) && !strchr(name, '$') && names_file(name, file);
}

static tenon_status choose_name(const char *path, const plugin_file *file, char name[PATH_MAX])
{
    dynamic library;
    const tenon_status status = dynamic_read(&file->elf, &library);
    const bool by_path = status == TENON_OK && name_by_path(path, file, name) &&
                         depends_on_its_folder(name, &library);
    dynamic_release(&library);
    if (status != TENON_OK || by_path || name_by_descriptor(file, name) ||
        name_by_path(path, file, name))
        return status;
    return TENON_FAIL(TENON_ERROR_IO, "cannot be reached by its path, and /proc is not mounted");
}

/* Given a name that it has seen before, dlopen returns the same library, even if the name now leads
 * to another file. So this prefixes the name with the file's device and inode numbers, each bit
 * spelt as "/." or "//". That leads to the same file, by a name that no other file has had. */
static void add_unique_name(text *to, const char *name, const struct stat *stamp)
{
    const uint64_t words[] = {stamp->st_dev, stamp->st_ino};
    for (size_t bit = 0; bit < 128; ++bit)
        text_append(to, words[bit / 64] >> bit % 64 & 1 ? "/." : "//", 2);
    text_add(to, "%s", name);
}

static tenon_status open_by_name(const char *name, const plugin_file *file, void **library)
{
    USE_DEFAULT_FP_MODES();
    if (!is_loaded(name))
        TRY(detach_expect(file));
    *library = dlopen(name, RTLD_NOW | RTLD_LOCAL);
    return TENON_OK;
}

static tenon_status find_base(void *library, char **base)
{
    struct link_map *map;
    if (dlinfo(library, RTLD_DI_LINKMAP, &map) != 0)
        return FAIL_BAD("cannot be located in memory: %s", dlerror());
    /* The dynamic section gives a pointer into the library, from which the others are reached. */
    *base = (char *)map->l_ld - ((uintptr_t)map->l_ld - map->l_addr);
    return TENON_OK;
}

tenon_status linker_open(const char *path, const plugin_file *file, void **library, char **base)
{
    char name[PATH_MAX];
    TRY(choose_name(path, file, name));
    text unique = {0};
    if (is_loaded(name))
        add_unique_name(&unique, name, &file->stamp);
    const tenon_status status = unique.failed
                                    ? FAIL_NO_MEMORY()
                                    : open_by_name(unique.data ? unique.data : name, file, library);
    text_release(&unique);
    TRY(status);
    if (!*library) {
        const char *cause = dlerror();
        const char *own = cause ? strstr(cause, name) : NULL;
        return FAIL_BAD("cannot be loaded%s%s", own ? "" : ": ", own ? own + strlen(name) : cause);
    }
    if (!names_file(name, file))
        return FAIL_BAD("was replaced while it was being loaded; try again");
    TRY(find_base(*library, base));
    detach(file, *base);
    return TENON_OK;
}
