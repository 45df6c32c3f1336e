/* The files that TENON_TRACE makes. An event takes one line of them. */
#include "json.h"
#include "programs.h"
#include "support/support.h"

#include <glob.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#define ADD "\"cat\":\"launch\",\"name\":\"add\""

static char trace[1 << 20];

/* Each test runs in an empty folder. */
static int enter_folder(void **state)
{
    (void)state;
    unsetenv("OMPI_COMM_WORLD_RANK");
    return chdir(support_folder());
}

static pid_t run(const char *program, const char *file)
{
    pid_t child = 0;
    int status = 0;
    char *arguments[] = {"trace", (char *)program, NULL};
    setenv("TENON_TRACE", file, 1);
    assert_int_equal(posix_spawn(&child, "/proc/self/exe", NULL, NULL, arguments, environ), 0);
    assert_int_equal(waitpid(child, &status, 0), child);
    assert_int_equal(status, 0);
    return child;
}

static void read_trace(const char *path)
{
    FILE *file = fopen(path, "r");
    assert_non_null(file);
    trace[fread(trace, 1, sizeof trace - 1, file)] = '\0';
    fclose(file);
    assert_true(json_is_valid(trace));
}

static int count(const char *part)
{
    int found = 0;
    for (const char *at = trace; (at = strstr(at, part)); ++at)
        ++found;
    return found;
}

/* A number of the launch that comes `index` after the first. */
static double of_launch(int index, const char *key)
{
    const char *at = strstr(trace, ADD);
    while (index-- > 0)
        at = strstr(at + 1, ADD);
    return strtod(strstr(at, key) + strlen(key), NULL);
}

static void assert_traces_of_one_launch(size_t files)
{
    glob_t found;
    assert_int_equal(glob("*", 0, NULL, &found), 0);
    assert_int_equal(found.gl_pathc, files);
    for (size_t i = 0; i < files; ++i) {
        read_trace(found.gl_pathv[i]);
        assert_int_equal(count(ADD), 1);
        assert_int_equal(count("child"), 0);
    }
    globfree(&found);
}

static void every_kind_of_work_appears_with_its_names_escaped(void **state)
{
    (void)state;
    (void)run("everything", "run.json");
    read_trace("run.json");
    assert_contains(trace, "\"args\":{\"name\":\"rank 7\"}");
    assert_contains(trace, "\"cat\":\"allocate\",\"name\":\"\\\"a\\\\b\\\"\\n\\u0009\xc3\xa9"
                           "\xef\xbf\xbd\xef\xbf\xbd\xef\xbf\xbd\xef\xbf\xbd\"");
    assert_contains(trace, "\"cat\":\"compile\",\"name\":\"\xc3\xa9\xc3\xa9");
    assert_contains(trace, "\xc3\xa9...\"");
    assert_contains(trace, "\"from\":\"the host\",\"to\":\"y\",\"bytes\":16}");
    assert_contains(trace, "\"from\":\"y\",\"to\":\"the host\",\"bytes\":16}");
    assert_contains(trace, "\"cat\":\"copy\",\"name\":\"copy\"");
    assert_contains(trace, "\"cat\":\"free\",\"name\":\"y\"");
    assert_contains(trace, "\"live bytes\":32}");
    assert_int_equal(count(ADD) + count("\"name\":\"replay\""), 1);
    assert_int_equal(count("\"clock\":\"host\""), 0);
}

/* Only lower bounds, which a busy machine cannot break. No device moves 128 MiB in 10 us. */
static void times_are_the_device_s(void **state)
{
    (void)state;
    (void)run("uneven", "run.json");
    read_trace("run.json");
    assert_int_equal(count(ADD), 4);
    assert_true(of_launch(3, "\"dur\":") > 10);
    assert_true(of_launch(3, "\"ts\":") - of_launch(1, "\"ts\":") >= 0.99 * PAUSE_MICROSECONDS);
    for (int i = 0; i < 3; ++i)
        assert_true(of_launch(i, "\"ts\":") + of_launch(i, "\"dur\":") <=
                    of_launch(i + 1, "\"ts\":") + 0.002);
}

static void a_program_that_never_closes_its_device_loses_nothing(void **state)
{
    (void)state;
    (void)run("left_open", "run.json");
    read_trace("run.json");
    assert_int_equal(count(ADD), MANY_LAUNCHES);
    assert_int_equal(count("\"clock\":\"host\""), 0);
}

static void an_abrupt_end_keeps_what_was_waited_for_and_a_new_run_replaces_it(void **state)
{
    (void)state;
    (void)run("everything", "run.json");
    (void)run("killed", "run.json");
    assert_traces_of_one_launch(1);
}

static void the_file_is_named_after_the_process_or_the_rank(void **state)
{
    (void)state;
    char path[64];
    snprintf(path, sizeof path, "run-%ld.json", (long)run("killed", "run-%p.json"));
    read_trace(path);
    setenv("OMPI_COMM_WORLD_RANK", "3", 1);
    (void)run("killed", "run.json");
    read_trace("run.rank3.json");
}

static void forked_children_have_files_of_their_own(void **state)
{
    (void)state;
    (void)run("forks", "run.json");
    assert_traces_of_one_launch(3);
    read_trace("run.json");
}

static void programs_of_one_run_do_not_overwrite_each_other(void **state)
{
    (void)state;
    (void)run("spawns", "run.json");
    assert_traces_of_one_launch(3);
}

static void a_file_that_cannot_be_written_is_reported_and_stays_valid(void **state)
{
    (void)state;
    (void)run("unwritable", "absent/run.json");
    (void)run("full_disk", "run.json");
    assert_traces_of_one_launch(1);
}

static void the_reader_of_json_refuses_faults(void **state)
{
    (void)state;
    static const char *const faulty[] = {"",         "[1,]",   "{\"a\":1", "[\"\\x\"]",
                                         "[\"\n\"]", "[1,5.]", "[]]"};
    for (size_t i = 0; i < COUNT_OF(faulty); ++i)
        assert_false(json_is_valid(faulty[i]));
}

#define IN_FOLDER(test) cmocka_unit_test_setup(test, enter_folder)

int main(int argc, char **argv)
{
    const struct CMUnitTest tests[] = {
        IN_FOLDER(every_kind_of_work_appears_with_its_names_escaped),
        IN_FOLDER(times_are_the_device_s),
        IN_FOLDER(a_program_that_never_closes_its_device_loses_nothing),
        IN_FOLDER(an_abrupt_end_keeps_what_was_waited_for_and_a_new_run_replaces_it),
        IN_FOLDER(the_file_is_named_after_the_process_or_the_rank),
        IN_FOLDER(forked_children_have_files_of_their_own),
        IN_FOLDER(programs_of_one_run_do_not_overwrite_each_other),
        IN_FOLDER(a_file_that_cannot_be_written_is_reported_and_stays_valid),
        cmocka_unit_test(the_reader_of_json_refuses_faults),
    };
    if (argc > 1)
        return program_run(argv[1]);
    unsetenv("TENON_TRACE");
    assert_ok(tenon_device_close(support_open()));
    return cmocka_run_group_tests(tests, NULL, NULL);
}
