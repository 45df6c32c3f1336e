#include "support/support.h"

#include <fcntl.h>
#include <spawn.h>
#include <stdio.h>
#include <sys/wait.h>
#include <unistd.h>

/* Gives whether all of it fitted. */
static bool read_back(FILE *from, char *to, size_t room)
{
    assert_int_equal(fseek(from, 0, SEEK_SET), 0);
    to[fread(to, 1, room - 1, from)] = '\0';
    const bool is_whole = feof(from);
    assert_int_equal(fclose(from), 0);
    return is_whole;
}

/* Gives the status of waitpid. */
static int spawn(const char *program, const char *const *words, const char *output_file, FILE *said,
                 FILE *complained)
{
    assert_true(said && complained);
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, fileno(said), STDOUT_FILENO);
    posix_spawn_file_actions_adddup2(&actions, fileno(complained), STDERR_FILENO);
    if (output_file)
        posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, output_file, O_WRONLY, 0);
    pid_t child = 0;
    int status;
    if (posix_spawnp(&child, program, &actions, NULL, (char *const *)words, environ) != 0)
        fail_msg("%s cannot be run", program);
    assert_int_equal(waitpid(child, &status, 0), child);
    posix_spawn_file_actions_destroy(&actions);
    return status;
}

static int exit_status(const char *program, int status, const char *errors)
{
    if (!WIFEXITED(status))
        fail_msg("%s ended with signal %d, after:\n%s", program, WTERMSIG(status), errors);
    return WEXITSTATUS(status);
}

int support_run_tenon(const char *const *words, const char *output_file, char *output, char *errors,
                      size_t room)
{
    FILE *said = tmpfile();
    FILE *complained = errors == output ? said : tmpfile();
    const int status = spawn(support_path("bin/tenon"), words, output_file, said, complained);
    if (complained != said)
        assert_true(read_back(complained, errors, room));
    assert_true(read_back(said, output, room));
    return exit_status("tenon", status, errors);
}

int support_run(const char *const *words, char *output, size_t room)
{
    FILE *said = tmpfile();
    const int status = spawn(words[0], words, NULL, said, said);
    read_back(said, output, room);
    return exit_status(words[0], status, output);
}
