#include "trace/path.h"

#include "base/environment.h"
#include "base/error.h"
#include "base/text.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

enum {
    ATTEMPTS = 1000
};

static pid_t loaded_by;
static struct timespec loaded_at;

__attribute__((constructor)) static void note_loading(void)
{
    loaded_by = getpid();
    clock_gettime(CLOCK_REALTIME, &loaded_at);
}

/* This process's MPI rank, from the variables that launchers set; or null. */
static const char *launcher_rank(void)
{
    static const char *const names[] = {"OMPI_COMM_WORLD_RANK", "PMIX_RANK", "PMI_RANK"};
    for (size_t i = 0; i < sizeof names / sizeof *names; ++i) {
        const char *rank = environment_get(names[i]);
        if (rank && rank[strspn(rank, "0123456789")] == '\0')
            return rank;
    }
    return NULL;
}

/* Appends part of the pattern, with the process id in place of each "%p". */
static void expand(text *to, const char *from, const char *end)
{
    for (; from < end; ++from) {
        if (from[0] == '%' && from[1] == 'p')
            text_add(to, "%ld", (long)getpid());
        else
            text_append(to, from, 1);
        from += from[0] == '%' && from[1] == 'p';
    }
}

/* Makes a file name that is this process's own, by putting its rank before the extension. Later
 * attempts add the process id, and then a counter. */
static char *make_path(const char *pattern, int attempt)
{
    const char *end = pattern + strlen(pattern);
    const char *name = strrchr(pattern, '/') ? strrchr(pattern, '/') + 1 : pattern;
    const char *extension = strrchr(name, '.') && *name != '.' ? strrchr(name, '.') : end;
    const bool has_process = strstr(pattern, "%p") != NULL;
    text path = {0};
    expand(&path, pattern, extension);
    if (!has_process && launcher_rank())
        text_add(&path, ".rank%s", launcher_rank());
    if (!has_process && (attempt > 0 || getpid() != loaded_by))
        text_add(&path, ".%ld", (long)getpid());
    if (attempt > (has_process ? 0 : 1))
        text_add(&path, ".%d", attempt);
    expand(&path, extension, end);
    return text_take(&path);
}

/* Whether the file was written since this library was loaded, and so is no leftover of an earlier
 * run. */
static bool is_of_this_run(const struct stat *file)
{
    const struct timespec *written = &file->st_mtim;
    return file->st_size > 0 &&
           (written->tv_sec != loaded_at.tv_sec ? written->tv_sec > loaded_at.tv_sec
                                                : written->tv_nsec >= loaded_at.tv_nsec);
}

/* Opens and empties the file, unless it is another process's: one that holds its lock, or wrote it
 * during this run. Then `descriptor` stays negative. */
static tenon_status try_path(const char *path, int *descriptor)
{
    struct stat file;
    const char *problem = NULL;
    const int opened = open(path, O_WRONLY | O_CREAT | O_CLOEXEC | O_NONBLOCK, 0666);
    if (opened < 0 || fstat(opened, &file) != 0) {
        problem = strerror(errno);
    } else if (!S_ISREG(file.st_mode)) {
        problem = "it is not a regular file";
    } else if (flock(opened, LOCK_EX | LOCK_NB) == 0 || errno != EWOULDBLOCK) {
        /* Another process of this run wrote the file and has exited. The descriptor is left open to
         * keep the file locked, or a process that starts later would take it for a leftover and
         * overwrite it. */
        if (is_of_this_run(&file))
            return TENON_OK;
        problem = ftruncate(opened, 0) == 0 ? NULL : strerror(errno);
        *descriptor = problem ? -1 : opened;
    }
    if (opened >= 0 && *descriptor < 0)
        close(opened);
    if (problem)
        return TENON_FAIL(TENON_ERROR_IO,
                          "cannot write the trace that TENON_TRACE asks for, %s: %s", path,
                          problem);
    return TENON_OK;
}

tenon_status trace_path_claim(const char *pattern, int *descriptor, char **path)
{
    *descriptor = -1;
    for (int attempt = 0; attempt < ATTEMPTS; ++attempt) {
        char *candidate = make_path(pattern, attempt);
        const tenon_status status = candidate ? try_path(candidate, descriptor) : FAIL_NO_MEMORY();
        if (*descriptor >= 0) {
            *path = candidate;
            return TENON_OK;
        }
        free(candidate);
        TRY(status);
    }
    return TENON_FAIL(TENON_ERROR_IO,
                      "other processes hold every file that TENON_TRACE=%s can name", pattern);
}
