#include "support/support.h"

#include <fcntl.h>
#include <spawn.h>
#include <stdio.h>
#include <sys/wait.h>
#include <unistd.h>

static void read_back(FILE *from, char *to, size_t room)
{
    assert_int_equal(fseek(from, 0, SEEK_SET), 0);
    to[fread(to, 1, room - 1, from)] = '\0';
    assert_true(feof(from));
    assert_int_equal(fclose(from), 0);
}

int support_run_tenon(const char *const *words, const char *output_file, char *output, char *errors,
                      size_t room)
{
    FILE *said = tmpfile();
    FILE *complained = errors == output ? said : tmpfile();
    assert_true(said && complained);
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, fileno(said), STDOUT_FILENO);
    posix_spawn_file_actions_adddup2(&actions, fileno(complained), STDERR_FILENO);
    if (output_file)
        posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, output_file, O_WRONLY, 0);
    pid_t child;
    int status;
    assert_false(posix_spawn(&child, support_path("bin/tenon"), &actions, NULL,
                             (char *const *)words, environ));
    assert_int_equal(waitpid(child, &status, 0), child);
    posix_spawn_file_actions_destroy(&actions);
    if (complained != said)
        read_back(complained, errors, room);
    read_back(said, output, room);
    if (!WIFEXITED(status))
        fail_msg("tenon ended with signal %d, after:\n%s", WTERMSIG(status), errors);
    return WEXITSTATUS(status);
}
