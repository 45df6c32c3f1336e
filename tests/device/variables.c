/* TENON_LOG, and a set-uid program's disregard of every variable. Each case runs this program anew,
 * since the kernel marks a process as privileged when it starts. */
#include "toy.h"

#include <tenon/inspect.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/auxv.h>
#include <sys/wait.h>
#include <unistd.h>

enum {
    NOBODY = 65534
};

static int show_what_is_read(void)
{
    const tenon_variable_list *list = NULL;
    assert_ok(tenon_list_variables(&list));
    for (size_t i = 0; i < list->count; ++i) {
        if (list->variables[i]->value)
            fprintf(stderr, "reads %s\n", list->variables[i]->name);
    }
    tenon_report_release(list);
    if (getauxval(AT_SECURE))
        fputs("secure\n", stderr);
    toy_set_up(NULL);
    return toy_tear_down(NULL);
}

/* An effective group other than the real one makes the program secure, as a set-uid file would. */
static const char *output_with(const char *log, bool is_secure)
{
    static char output[4096];
    int ends[2];
    assert_int_equal(pipe(ends), 0);
    const pid_t child = fork();
    if (child == 0) {
        char *const variables[] = {(char *)log, "TENON_BACKEND=toy", "TENON_PLUGIN_PATH=/none",
                                   "TENON_CC=false", NULL};
        dup2(ends[1], STDERR_FILENO);
        if (!is_secure || setegid(NOBODY) == 0)
            execve("/proc/self/exe", (char *[]){"variables", "show", NULL}, variables);
        _exit(SUPPORT_SKIPPED);
    }
    int status = 0;
    assert_int_equal(waitpid(child, &status, 0), child);
    close(ends[1]);
    const ssize_t size = read(ends[0], output, sizeof output - 1);
    close(ends[0]);
    output[size > 0 ? size : 0] = '\0';
    if (WEXITSTATUS(status) == SUPPORT_SKIPPED)
        skip();
    assert_int_equal(status, 0);
    return output;
}

static void the_log_is_written_only_when_it_is_turned_on(void **state)
{
    (void)state;
    assert_contains(output_with("TENON_LOG=1", false),
                    "]: opened toy:0 (Toy, t1) through toy.so\n");
    assert_null(strstr(output_with("TENON_LOG=0", false), "tenon["));
    assert_null(strstr(output_with("TENON_LOG=Off", false), "tenon["));
}

static void a_set_uid_program_ignores_the_variables(void **state)
{
    (void)state;
    assert_contains(output_with("TENON_LOG=1", false),
                    "reads TENON_BACKEND\nreads TENON_PLUGIN_PATH\n");
    assert_string_equal(output_with("TENON_LOG=1", true), "secure\n");
}

int main(int count, char **arguments)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_log_is_written_only_when_it_is_turned_on),
        cmocka_unit_test(a_set_uid_program_ignores_the_variables),
    };
    /* The leak checker, which runs at exit, cannot look into a secure process. */
    if (count > 1 && strcmp(arguments[1], "show") == 0)
        _exit(show_what_is_read());
    return cmocka_run_group_tests(tests, NULL, NULL);
}
