#include "loader/selection/catalog.h"

#include "base/environment.h"

#include <dirent.h>
#include <dlfcn.h>
#include <errno.h>
#include <limits.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static char own_folder[PATH_MAX + sizeof "/tenon"];

static void find_own_folder(void)
{
    Dl_info library;
    const char *slash = dladdr(own_folder, &library) ? strrchr(library.dli_fname, '/') : NULL;
    char folder[PATH_MAX] = ".";
    char resolved[PATH_MAX];
    if (slash)
        snprintf(folder, sizeof folder, "%.*s/", (int)(slash - library.dli_fname),
                 library.dli_fname);
    if (realpath(folder, resolved))
        snprintf(own_folder, sizeof own_folder, "%s/tenon", resolved);
}

const char *catalog_own_folder(void)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, find_own_folder);
    return own_folder;
}

/* libtenon may have been loaded by a relative path, so that is resolved before the program can call
 * chdir. */
__attribute__((constructor)) static void find_own_folder_early(void)
{
    catalog_own_folder();
}

static bool is_library_name(const char *name)
{
    const size_t length = strlen(name);
    return length > 3 && strcmp(name + length - 3, ".so") == 0;
}

/* Takes over `path`. Null stands for a failed allocation. */
static tenon_status add(catalog *all, char *path, bool pinned)
{
    if (all->count == all->capacity) {
        const size_t capacity = 2 * all->capacity + 16;
        candidate *files = reallocarray(all->files, capacity, sizeof *files);
        if (!files) {
            free(path);
            return FAIL_NO_MEMORY();
        }
        all->files = files;
        all->capacity = capacity;
    }
    const tenon_status status = candidate_read(&all->files[all->count], path, pinned);
    if (status == TENON_OK)
        ++all->count;
    else
        candidate_release(&all->files[all->count]);
    return status;
}

static tenon_status add_entry(catalog *all, const char *folder, const struct dirent *entry)
{
    const bool is_library = is_library_name(entry->d_name);
    if (!is_library && (!all->lists_others || entry->d_type == DT_DIR))
        return TENON_OK;
    text path = {0};
    text_add(&path, "%s/%s", folder, entry->d_name);
    TRY(add(all, text_take(&path), false));
    if (is_library)
        return TENON_OK;
    candidate *other = &all->files[all->count - 1];
    other->name[0] = other->backend[0] = '\0';
    return candidate_record(other, FAIL_BAD("is passed over: its name does not end in .so"));
}

static tenon_status refuse_folder(const char *folder)
{
    const int cause = errno;
    return TENON_FAIL(cause == ENOENT ? TENON_ERROR_NOT_FOUND : TENON_ERROR_IO,
                      "cannot read the plugin folder \"%s\": %s", folder, strerror(cause));
}

static tenon_status add_folder(catalog *all, const char *folder)
{
    char resolved[PATH_MAX];
    DIR *listing = realpath(folder, resolved) ? opendir(resolved) : NULL;
    if (!listing)
        return refuse_folder(folder);
    tenon_status status = TENON_OK;
    for (bool more = true; more && status == TENON_OK;) {
        errno = 0;
        const struct dirent *entry = readdir(listing);
        more = entry != NULL;
        if (entry)
            status = add_entry(all, resolved, entry);
        else if (errno != 0)
            status = refuse_folder(folder);
    }
    closedir(listing);
    return status;
}

static void add_place(catalog *all, const char *place, const char *remark)
{
    tenon_log("searching %s%s", place, remark);
    text_add(&all->places, "\n  ");
    text_add_printable(&all->places, place);
    text_add(&all->places, "%s", remark);
}

/* A folder that does not exist is skipped without an error, as in PATH. */
static tenon_status add_folder_if_there(catalog *all, const char *folder)
{
    struct stat found;
    const bool absent =
        stat(folder, &found) == 0 ? !S_ISDIR(found.st_mode) : errno == ENOENT || errno == ENOTDIR;
    add_place(all, folder, absent ? " (no such folder)" : "");
    return absent ? TENON_OK : add_folder(all, folder);
}

/* Whether an entry of TENON_PLUGIN_PATH names a file and not a folder. If it does not exist, a
 * library's suffix decides, so that a missing pin is an error. */
static bool is_pin(const char *entry)
{
    struct stat found;
    if (stat(entry, &found) == 0)
        return !S_ISDIR(found.st_mode);
    const char *slash = strrchr(entry, '/');
    return is_library_name(entry) || strstr(slash ? slash : entry, ".so.");
}

static tenon_status add_path_entry(catalog *all, const char *entry)
{
    if (!is_pin(entry))
        return add_folder_if_there(all, entry);
    add_place(all, entry, " (a pin)");
    return add(all, strdup(entry), true);
}

static int by_path_with_pins_first(const void *left, const void *right)
{
    const candidate *a = left;
    const candidate *b = right;
    const int order = strcmp(a->path, b->path);
    return order ? order : b->pinned - a->pinned;
}

static tenon_status finish(catalog *all, tenon_status status)
{
    if (all->count > 1)
        qsort(all->files, all->count, sizeof *all->files, by_path_with_pins_first);
    size_t kept = 0;
    CATALOG_EACH(it, all) {
        if (kept > 0 && strcmp(all->files[kept - 1].path, it->path) == 0)
            candidate_release(it);
        else
            all->files[kept++] = *it;
    }
    all->count = kept;
    return all->places.failed ? FAIL_NO_MEMORY() : status;
}

tenon_status catalog_search_path(catalog *all)
{
    const char *variable = environment_get("TENON_PLUGIN_PATH");
    char *entries = strdup(variable ? variable : "");
    if (!entries)
        return FAIL_NO_MEMORY();
    tenon_failure first = {0};
    char *rest = NULL;
    for (char *entry = strtok_r(entries, ":", &rest); entry; entry = strtok_r(NULL, ":", &rest))
        tenon_failure_keep(&first, add_path_entry(all, entry));
    free(entries);
    if (*catalog_own_folder())
        tenon_failure_keep(&first, add_folder_if_there(all, catalog_own_folder()));
    TRY(finish(all, tenon_failure_end(&first)));
    CATALOG_EACH(it, all) {
        if (it->pinned && it->fault)
            return candidate_refuse(it);
    }
    return TENON_OK;
}

tenon_status catalog_search_folder(catalog *all, const char *folder)
{
    all->ignores_pins = true;
    add_place(all, folder, "");
    return finish(all, add_folder(all, folder));
}

tenon_status catalog_add_file(catalog *all, const char *path)
{
    all->ignores_pins = true;
    return add(all, strdup(path), false);
}

const char *catalog_next_backend(const catalog *all, const char *previous)
{
    const char *next = NULL;
    CATALOG_EACH(it, all) {
        if (strcmp(it->name, BACKEND_PLUGIN_NAME) == 0 && strcmp(it->backend, previous) > 0 &&
            (!next || strcmp(it->backend, next) < 0))
            next = it->backend;
    }
    return next;
}

void catalog_release(catalog *all)
{
    CATALOG_EACH(it, all)
        candidate_release(it);
    free(all->files);
    text_release(&all->places);
    *all = (catalog){0};
}
