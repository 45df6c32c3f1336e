#include "support/support.h"

#include <ftw.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

const char *support_path(const char *format, ...)
{
    static _Thread_local char paths[8][PATH_MAX];
    static _Thread_local unsigned turn;
    char *path = paths[turn++ % COUNT_OF(paths)];
    assert_non_null(realpath("/proc/self/exe", path));
    *strrchr(path, '/') = '\0';
    char *rest = strrchr(path, '/') + 1;
    va_list args;
    va_start(args, format);
    vsnprintf(rest, (size_t)(path + PATH_MAX - rest), format, args);
    va_end(args);
    return path;
}

static char root[PATH_MAX / 2];
static pid_t root_owner;

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *place)
{
    (void)status, (void)kind, (void)place;
    return remove(path);
}

static void remove_root(void)
{
    if (getpid() == root_owner)
        nftw(root, remove_entry, 16, FTW_DEPTH | FTW_PHYS);
}

const char *support_folder(void)
{
    static char folders[1024][sizeof root + 8];
    static size_t count;
    if (!root_owner) {
        const char *temporary = getenv("TMPDIR");
        snprintf(root, sizeof root, "%s/tenon-test-XXXXXX", temporary ? temporary : "/tmp");
        assert_non_null(mkdtemp(root));
        root_owner = getpid();
        atexit(remove_root);
    }
    assert_true(count < COUNT_OF(folders));
    char *folder = folders[count++];
    snprintf(folder, sizeof *folders, "%s/XXXXXX", root);
    assert_non_null(mkdtemp(folder));
    return folder;
}
