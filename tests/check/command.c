#include "command.h"

#include <spawn.h>
#include <stdio.h>
#include <sys/wait.h>
#include <unistd.h>

char check_output[1 << 16];

int run_check(const char *const *words)
{
    FILE *output = tmpfile();
    assert_non_null(output);
    posix_spawn_file_actions_t actions;
    assert_int_equal(posix_spawn_file_actions_init(&actions), 0);
    assert_int_equal(posix_spawn_file_actions_adddup2(&actions, fileno(output), STDOUT_FILENO), 0);
    assert_int_equal(posix_spawn_file_actions_adddup2(&actions, fileno(output), STDERR_FILENO), 0);
    pid_t child;
    int status;
    assert_int_equal(posix_spawn(&child, support_path("bin/tenon"), &actions, NULL,
                                 (char *const *)words, environ),
                     0);
    assert_int_equal(waitpid(child, &status, 0), child);
    posix_spawn_file_actions_destroy(&actions);

    rewind(output);
    check_output[fread(check_output, 1, sizeof check_output - 1, output)] = '\0';
    assert_int_equal(fclose(output), 0);
    return WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
}
