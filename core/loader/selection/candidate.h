/* One file that a search found, on its way from its note to being mapped. */
#ifndef CORE_LOADER_SELECTION_CANDIDATE_H
#define CORE_LOADER_SELECTION_CANDIDATE_H

#include "loader/plugin/loaded.h"

/* How a build fared in the latest choice among those of its name and backend. */
typedef enum standing {
    STANDING_ELIGIBLE,
    STANDING_NOT_PINNED,   /* another file is */
    STANDING_NOT_ADMITTED, /* by the strict mode */
    STANDING_MISFIT,
    STANDING_FITS,
    STANDING_COPY /* of a file that fits */
} standing;

typedef struct candidate {
    char *path;
    char *shown; /* the path, fit for a message */
    bool pinned;
    identity identity;
    /* From the note; if that is unreadable, from the file's name, or empty. */
    char name[NAME_MAX_BYTES + 1], backend[BACKEND_NAME_MAX_BYTES + 1];
    tenon_status fault; /* TENON_OK until the file is refused */
    text reason;        /* a clause: why it is refused, or else why it is a misfit or a copy */
    standing standing;
    char tag[TAG_MAX_BYTES + 1]; /* of its best image, if it fits */
    plugin_file *file;           /* open from its check until it is mapped */
    bool verified;
    const loaded *loaded;
} candidate;

/* Reads the note of the file at `path`, which it takes over. A file's own faults go to `fault`;
 * only the host's failures are returned, by this and the three below. Always release it. */
tenon_status candidate_read(candidate *it, char *path, bool pinned);

/* Records a step's failure, whose clause is the thread's message, as the file's fault. */
tenon_status candidate_record(candidate *it, tenon_status status);

/* Sets `loaded` if the process has mapped these bytes, and else `file`. */
tenon_status candidate_open(candidate *it);

/* Makes every check that runs none of its code. `judge` checks the images, and may be null. */
tenon_status candidate_check(candidate *it, const tenon_backend *judge);

/* Fails with the file's fault, as a whole message. */
tenon_status candidate_refuse(const candidate *it);

/* Checks the file if that is still to do, and sets `loaded`. Its fault is a failure here. */
tenon_status candidate_map(candidate *it);

/* Gives its descriptor back. It can be opened again. */
void candidate_close(candidate *it);

void candidate_release(candidate *it);

bool candidate_is(const candidate *it, const char *name, const char *backend);

#endif
