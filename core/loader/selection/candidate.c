#include "loader/selection/candidate.h"

#include "loader/plugin/verify.h"

#include <stdlib.h>
#include <string.h>

static void copy_field(char *to, size_t room, const char **field)
{
    const size_t length = strcspn(*field, ".");
    if (length < room && (*field)[length] == '.')
        memcpy(to, *field, length);
    *field += length + ((*field)[length] == '.');
}

/* Takes the plugin's and the backend's name from the note. If that is unreadable they come from the
 * file's name, only so that an error about that plugin can mention the damaged file. A file is
 * never chosen by its name. */
static void take_names(candidate *it)
{
    if (it->identity.note) {
        memcpy(it->name, it->identity.name, sizeof it->name);
        memcpy(it->backend, it->identity.backend, sizeof it->backend);
        return;
    }
    const char *slash = strrchr(it->path, '/');
    const char *field = slash ? slash + 1 : it->path;
    copy_field(it->name, sizeof it->name, &field);
    copy_field(it->backend, sizeof it->backend, &field);
    if (spelling_check_backend(it->backend) != TENON_OK)
        it->backend[0] = '\0';
}

tenon_status candidate_read(candidate *it, char *path, bool pinned)
{
    *it = (candidate){.path = path, .pinned = pinned};
    if (!path)
        return FAIL_NO_MEMORY();
    text shown = {0};
    text_add_printable(&shown, path);
    it->shown = text_take(&shown);
    if (!it->shown)
        return FAIL_NO_MEMORY();
    plugin_file file;
    const tenon_status status = candidate_record(it, plugin_file_open(path, &file));
    it->identity = file.identity;
    file.identity = (identity){0};
    plugin_file_close(&file);
    if (status == TENON_OK)
        take_names(it);
    return status;
}

tenon_status candidate_record(candidate *it, tenon_status status)
{
    if (status == TENON_OK)
        return TENON_OK;
    if (status == TENON_ERROR_OUT_OF_MEMORY)
        return TENON_FAIL(status, "%s: %s", it->shown, tenon_last_error());
    it->fault = status;
    text_release(&it->reason);
    text_add_printable(&it->reason, tenon_last_error());
    tenon_log("refused: %s %s", it->shown, text_string(&it->reason));
    return it->reason.failed ? FAIL_NO_MEMORY() : TENON_OK;
}

static tenon_status reopen(candidate *it)
{
    it->file = malloc(sizeof *it->file);
    if (!it->file)
        return FAIL_NO_MEMORY();
    TRY(plugin_file_open(it->path, it->file));
    if (strcmp(it->file->identity.note, it->identity.note) != 0)
        return FAIL_BAD("was replaced while it was being chosen; try again");
    return loaded_find(it->file, &it->loaded);
}

tenon_status candidate_open(candidate *it)
{
    if (it->fault || it->file || it->loaded)
        return TENON_OK;
    const tenon_status status = candidate_record(it, reopen(it));
    if (status != TENON_OK || it->fault || it->loaded)
        candidate_close(it);
    return status;
}

static tenon_status check_mapped_images(const plugin *mapped, const tenon_backend *backend_table)
{
    for (size_t i = 0; backend_table && i < mapped->unit_count; ++i)
        TRY(verify_image(backend_table, &mapped->units[i]));
    return TENON_OK;
}

tenon_status candidate_check(candidate *it, const tenon_backend *backend_table)
{
    TRY(candidate_open(it));
    if (it->fault || it->verified)
        return TENON_OK;
    if (it->loaded)
        return candidate_record(it, check_mapped_images(&it->loaded->plugin, backend_table));
    TRY(candidate_record(
        it, verify_file(it->file, backend_table ? verify_image : NULL, backend_table)));
    it->verified = true;
    return TENON_OK;
}

tenon_status candidate_refuse(const candidate *it)
{
    return TENON_FAIL(it->fault, "%s%s %s",
                      it->pinned ? "TENON_PLUGIN_PATH pins a file that is "
                                   "refused\n  "
                                 : "",
                      it->shown, text_string(&it->reason));
}

tenon_status candidate_map(candidate *it)
{
    TRY(candidate_check(it, NULL));
    if (!it->fault && !it->loaded) {
        tenon_log("mapping %s", it->shown);
        const tenon_status status = loaded_add(it->path, it->file, &it->loaded);
        candidate_close(it);
        TRY(candidate_record(it, status));
    }
    return it->fault ? candidate_refuse(it) : TENON_OK;
}

void candidate_close(candidate *it)
{
    if (it->file)
        plugin_file_close(it->file);
    free(it->file);
    it->file = NULL;
    it->verified = false;
}

void candidate_release(candidate *it)
{
    candidate_close(it);
    identity_release(&it->identity);
    text_release(&it->reason);
    free(it->path);
    free(it->shown);
}

bool candidate_is(const candidate *it, const char *name, const char *backend)
{
    return strcmp(it->name, name) == 0 && strcmp(it->backend, backend) == 0;
}
