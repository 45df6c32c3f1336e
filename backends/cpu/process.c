#include "process.h"
#include "system_error.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/auxv.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

static bool is_program(const char *path)
{
    struct stat file;
    return stat(path, &file) == 0 && S_ISREG(file.st_mode) && access(path, X_OK) == 0;
}

bool process_find(const char *name, char path[PATH_MAX])
{
    if (strchr(name, '/'))
        return snprintf(path, PATH_MAX, "%s", name) < PATH_MAX && is_program(path);
    const char *folders = secure_getenv("PATH");
    for (folders = folders ? folders : "/usr/bin:/bin"; *folders; folders += *folders == ':') {
        /* An empty entry would imply the working folder. */
        const int length = (int)strcspn(folders, ":");
        if (length > 0 && snprintf(path, PATH_MAX, "%.*s/%s", length, folders, name) < PATH_MAX &&
            is_program(path))
            return true;
        folders += length;
    }
    return false;
}

/* A compiler waits for children of its own, so it must not inherit ignored or blocked signals. */
static int start(const char *const *arguments, int log, pid_t *child)
{
    posix_spawn_file_actions_t files;
    posix_spawnattr_t settings;
    sigset_t none, reset;
    sigemptyset(&none);
    sigemptyset(&reset);
    sigaddset(&reset, SIGCHLD);
    sigaddset(&reset, SIGPIPE);
    posix_spawn_file_actions_init(&files);
    posix_spawnattr_init(&settings);
    posix_spawnattr_setsigmask(&settings, &none);
    posix_spawnattr_setsigdefault(&settings, &reset);
    posix_spawnattr_setflags(&settings, POSIX_SPAWN_SETSIGMASK | POSIX_SPAWN_SETSIGDEF);

    int error = posix_spawn_file_actions_adddup2(&files, log, STDOUT_FILENO);
    if (!error)
        error = posix_spawn_file_actions_adddup2(&files, log, STDERR_FILENO);
    if (!error)
        error = posix_spawn_file_actions_addopen(&files, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
    /* Variables can make a compiler run any program, so a set-uid one passes none on. */
    static char *const plain[] = {"PATH=/usr/bin:/bin", NULL};
    if (!error)
        error = posix_spawn(child, arguments[0], &files, &settings, (char *const *)arguments,
                            getauxval(AT_SECURE) ? plain : environ);
    posix_spawnattr_destroy(&settings);
    posix_spawn_file_actions_destroy(&files);
    return error;
}

/* The output goes to a file, since a pipe would stay open in children that other threads fork. */
tenon_status process_run(const char *const *arguments, process_outcome *outcome)
{
    pid_t child = 0;
    const int log = memfd_create("tenon-compiler", MFD_CLOEXEC);
    const int error = log < 0 ? errno : start(arguments, log, &child);
    if (error) {
        if (log >= 0)
            (void)close(log);
        return cpu_fail_system(TENON_ERROR_UNSUPPORTED, error, "run", arguments[0]);
    }
    int status = 0;
    while (waitpid(child, &status, 0) < 0 && errno == EINTR)
        continue;
    outcome->failed = status != 0;
    const ssize_t got = pread(log, outcome->said, sizeof outcome->said - 64, 0);
    char *end = outcome->said + (got > 0 ? got : 0);
    *end = '\0';
    if (WIFSIGNALED(status))
        (void)snprintf(end, 64, "the compiler was ended by signal %d", WTERMSIG(status));
    (void)close(log);
    return TENON_OK;
}
