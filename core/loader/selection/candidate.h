/* A plugin file that a search found. Its note is read first; it is checked only if it may be
 * needed, and loaded only if it is chosen.
 *
 * A defect of the file does not fail candidate_read, _record, _open or _check. It is kept in
 * `fault`, since another build may still serve. Those functions fail only when the host does, as
 * for lack of memory. */
#ifndef CORE_LOADER_SELECTION_CANDIDATE_H
#define CORE_LOADER_SELECTION_CANDIDATE_H

#include "loader/plugin/loaded.h"

/* How a build fared in the latest choice among those of its name and backend. */
typedef enum fit_status {
    FIT_UNRANKED,
    FIT_NOT_PINNED,   /* another build is pinned */
    FIT_NOT_ADMITTED, /* the strict mode excludes it */
    FIT_MISMATCH,
    FIT_MATCH,
    FIT_DUPLICATE /* has the same bytes as an earlier file that fits */
} fit_status;

typedef struct candidate {
    char *path;
    char *shown; /* the path, with unprintable bytes made safe for a message */
    bool pinned;
    identity identity;
    /* From the note; if that is unreadable, from the file's name, or empty. */
    char name[NAME_MAX_BYTES + 1], backend[BACKEND_NAME_MAX_BYTES + 1];
    tenon_status fault; /* TENON_OK until the file is refused */
    text reason;        /* why it is refused, or else mismatched or a duplicate; follows the path */
    fit_status fit;
    char tag[TAG_MAX_BYTES + 1]; /* of its best image, if it fits */
    plugin_file *file;           /* open from its check until it is mapped */
    bool verified;
    const loaded *loaded;
} candidate;

/* Reads the note of the file at `path`, and takes over that string. Release the candidate even on
 * failure. */
tenon_status candidate_read(candidate *it, char *path, bool pinned);

/* If `status` is a failure of the file, keeps it and the thread's error message in `fault` and
 * `reason`. */
tenon_status candidate_record(candidate *it, tenon_status status);

/* Sets `loaded` if the process has loaded a file with the same bytes, and otherwise opens
 * `file`. */
tenon_status candidate_open(candidate *it);

/* Makes every check that runs none of the file's code. `backend_table` checks the images, and may
 * be null. */
tenon_status candidate_check(candidate *it, const tenon_backend *backend_table);

/* Fails with the file's fault, and a message of its path and the reason. */
tenon_status candidate_refuse(const candidate *it);

/* Checks the file unless that is done, loads it, and sets `loaded`. Here a defect of the file is a
 * failure. */
tenon_status candidate_map(candidate *it);

/* Closes the file, to spare descriptors. It can be opened again. */
void candidate_close(candidate *it);

void candidate_release(candidate *it);

bool candidate_is(const candidate *it, const char *name, const char *backend);

#endif
