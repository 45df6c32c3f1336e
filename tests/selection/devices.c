/* Which device a selector gives. Only absence moves on to the next choice. */
#include "plugin/forge/attempt.h"

#include <tenon/inspect.h>

#include <sys/wait.h>
#include <unistd.h>

#define BACKEND(name, ...) FORGE(*state, .backend = name, __VA_ARGS__)
#define ABSENT .does.count_status = TENON_ERROR_NO_DEVICE

static const char *processor;

static int set_up(void **state)
{
    forge_set_up(state);
    processor = BACKEND("cpu", .serves_no_gpus = true, .does.devices = "t20c");
    return 0;
}

static void gpu_goes_by_priority_then_name_and_loads_no_later_backend(void **state)
{
    BACKEND("zeta", .priority = 30, ABSENT);
    BACKEND("mid", .priority = 20);
    BACKEND("next", .priority = 20, .does.crashes = true);
    BACKEND("alpha", .priority = -5, .does.crashes = true);
    BACKEND("host", .priority = 99, .serves_no_gpus = true, .does.crashes = true);
    assert_opens("gpu", "mid:0");
    assert_opens(NULL, "mid:0");
    assert_false(forge_has_run(processor));
    assert_opens("cpu", "cpu:0");
}

static void gpu_takes_only_gpus_with_fp64(void **state)
{
    BACKEND("first", .priority = 2, .does.devices = "t20f,t20c");
    assert_opens("auto", "cpu:0");
    assert_fails(try_open("gpu"), TENON_ERROR_NO_DEVICE, "first: none of its devices is a GPU");
    BACKEND("second", .priority = 1, .does.devices = "t20c,t20f,t20");
    assert_opens("gpu", "second:2");
    assert_opens("first", "first:0");
}

static void absence_moves_on_and_each_cause_is_kept(void **state)
{
    assert_fails(try_open("gpu"), TENON_ERROR_NO_DEVICE, "no backend for GPUs is installed");
    BACKEND("toy", ABSENT);
    assert_opens("auto", "cpu:0");
    assert_opens("hip?,toy,cpu:1,cpu", "cpu:0");
    assert_fails(try_open("hip?,toy,cpu:1"), TENON_ERROR_NO_DEVICE, "\n  hip: it is not installed",
                 "\n  toy: the toy driver says no", "there is no cpu:1; it has 1 device");
}

static void a_mismatch_a_conflict_or_a_broken_driver_never_falls_back(void **state)
{
    BACKEND("toy", .does.count_status = TENON_ERROR_DRIVER);
    assert_fails(try_open("auto"), TENON_ERROR_DRIVER, "backend \"toy\"", "the toy driver says no");
    const char *path = BACKEND("toy", .does.devices = "t31");
    assert_fails(try_open("toy,cpu"), TENON_ERROR_ARCH_MISMATCH,
                 "no build of backend \"toy\" runs on toy:0 (Toy, t31)", keep("%s  has t20", path),
                 "-DTENON_TOY_ARCHS=t31, or set TENON_BACKEND=cpu");
    BACKEND("toy", .archs = "t30", .does.devices = "t31");
    BACKEND("toy", .archs = "t31", .does.devices = "t31");
    assert_fails(try_open("auto"), TENON_ERROR_ARCH_CONFLICT, "has t30", "has t31");
    assert_false(forge_has_run(processor));
}

static void a_damaged_backend_is_an_error_exactly_when_it_would_be_tried(void **state)
{
    BACKEND("good", .priority = 20);
    const char *path = BACKEND("toy", .priority = 10);
    cut_file(path, 12000);
    assert_opens("auto", "good:0");
    assert_fails(try_open("toy?,cpu"), TENON_ERROR_BAD_PLUGIN, path, "is truncated");

    /* Without a note its priority is unknown. */
    cut_file(path, 10);
    assert_fails(try_open("auto"), TENON_ERROR_BAD_PLUGIN, "backend \"toy\" cannot be used", path);
    assert_opens("good", "good:0");
    assert_opens("cpu", "cpu:0");

    search_in("%s:%s", (char *)*state, BACKEND("toy", .priority = 30, .file = "sound"));
    assert_opens("auto", "toy:0");
}

static void a_damaged_last_resort_does_not_stop_a_gpu(void **state)
{
    cut_file(processor, 0);
    assert_fails(try_open("auto"), TENON_ERROR_BAD_PLUGIN, processor, "is empty");
    BACKEND("toy", .priority = 1);
    assert_opens("auto", "toy:0");
}

static void each_of_two_different_devices_gets_its_own_build(void **state)
{
    const char *old = BACKEND("toy", .archs = "t20", .does.devices = "t10,t20,t30");
    const char *young = BACKEND("toy", .archs = "t30", .does.devices = "t10,t20,t30");
    assert_fails(try_open("toy:0"), TENON_ERROR_ARCH_MISMATCH, "(Toy, t10)", old, young);
    assert_opens("toy", "toy:1");
    assert_false(forge_has_run(young));
    assert_opens("toy:2", "toy:2");
    assert_true(forge_has_run(young));
}

static void devices_are_listed_by_pins_then_version_then_symbol(void **state)
{
    const char *by_symbol =
        BACKEND("toy", .archs = "t20", .version = "1.9", .file = "z.so", ABSENT);
    BACKEND("toy", .archs = "t30", .version = "1.9", .file = "a.so", .does.crashes = true);
    assert_opens("auto", "cpu:0");
    assert_true(forge_has_run(by_symbol));
    const char *by_version = BACKEND("toy", .archs = "t40", .version = "1.10", ABSENT);
    assert_opens("auto", "cpu:0");
    assert_true(forge_has_run(by_version));
    search_in("%s:%s", (char *)*state, BACKEND("toy", .version = "0.1", .file = "pin"));
    assert_opens("auto", "toy:0");
}

static void builds_that_number_the_devices_differently_are_refused(void **state)
{
    const char *enumerator =
        BACKEND("toy", .archs = "t10", .version = "2", .does.devices = "t20,t21");
    const char *other = BACKEND("toy", .archs = "t20", .does.devices = "t21,t20");
    assert_fails(try_open("toy"), TENON_ERROR_ARCH_CONFLICT, "disagree", enumerator, other);
}

static void selectors_are_read_as_people_type_them(void **state)
{
    BACKEND("toy", .does.devices = "t20,t20");
    static const char *const typed[] = {"toy:1",      "TOY:01",          " Toy : 1 ",
                                        "hip? toy:1", ",;hip ?;;toy:1,", "hip?:0,toy:1?,cpu"};
    for (size_t i = 0; i < COUNT_OF(typed); ++i) {
        assert_opens(typed[i], "toy:1");
        setenv("TENON_BACKEND", typed[i], 1);
        assert_opens(NULL, "toy:1");
        assert_opens(" ", "toy:1");
        assert_opens("cpu", "cpu:0");
    }
}

static void a_faulty_selector_is_refused_with_the_cause(void **state)
{
    (void)state;
    const char *const cases[][2] = {
        {"cpu:", "index, from 0, must follow \"cpu:\""},
        {"cpu:-1", "index, from 0"},
        {"cpu:4294967296", "limit of 999999"},
        {"cpu:0x", "goes on past its end"},
        {"gpu:1", "\"gpu\" takes no index"},
        {":1", "must stand before \":\""},
        {"$BACKEND", "not expanded"},
        {"\"cpu\"", "lower-case letter"},
        {keep("%4097s", "cpu"), "limit of 4096"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); ++i)
        assert_fails(try_open(cases[i][0]), TENON_ERROR_INVALID_ARGUMENT, cases[i][1]);
}

static void a_misspelt_backend_is_an_error_wherever_it_stands(void **state)
{
    BACKEND("cuda", ABSENT);
    setenv("TENON_BACKEND", "cdua", 1);
    assert_fails(try_open(NULL), TENON_ERROR_NOT_FOUND, "TENON_BACKEND=cdua", "cpu, cuda",
                 "did you mean \"cuda\"?");
    assert_fails(try_open("cpu,atuo"), TENON_ERROR_NOT_FOUND, "did you mean \"auto\"?");
    assert_false(forge_has_run(processor));
}

static void no_selector_is_suggested_where_no_backend_is_installed(void **state)
{
    (void)state;
    search_in("%s", support_folder());
    assert_fails(try_open("cpu"), TENON_ERROR_NOT_FOUND, "nor any other", "TENON_PLUGIN_PATH");
    assert_null(strstr(tenon_last_error(), "did you mean"));
}

static void a_selector_s_devices_are_listed_without_the_misfits(void **state)
{
    BACKEND("toy", .does.devices = "t20,t30,t21f,t22");
    static const struct {
        const char *selector, *ids;
        bool is_auto, has_index;
    } cases[] = {{NULL, " toy:0 toy:3", true, false},
                 {"hip?,toy,cpu", " toy:0 toy:2 toy:3", false, false},
                 {"toy:2", " toy:2", false, true},
                 {"toy:9,cpu", " cpu:0", false, false}};
    const tenon_device_list *list;
    for (size_t i = 0; i < COUNT_OF(cases); ++i) {
        assert_ok(tenon_list_devices(cases[i].selector, &list));
        const char *ids = "";
        for (size_t j = 0; j < list->count; ++j) {
            ids = keep("%s %s", ids, list->devices[j]->id);
            assert_int_equal(list->devices[j]->uuid[0], list->devices[j]->index + 1);
        }
        assert_string_equal(ids, cases[i].ids);
        assert_int_equal(list->is_auto, cases[i].is_auto);
        assert_int_equal(list->has_index, cases[i].has_index);
        tenon_report_release(list);
    }
    assert_fails(tenon_list_devices("toy:1", &list), TENON_ERROR_ARCH_MISMATCH, "toy:1");
    assert_null(list);
}

static void a_forked_child_starts_no_driver_to_list_devices(void **state)
{
    (void)state;
    const tenon_device_list *list;
    const tenon_survey_result *survey;
    assert_ok(tenon_list_devices("cpu", &list));
    tenon_report_release(list);
    const pid_t child = fork();
    if (child == 0)
        _exit(tenon_list_devices("cpu", &list) != TENON_ERROR_FORKED ||
              tenon_survey(&survey) != TENON_ERROR_FORKED);
    int status;
    assert_int_equal(waitpid(child, &status, 0), child);
    assert_int_equal(status, 0);
}

int main(void)
{
#define TEST(test) cmocka_unit_test_setup(test, set_up)
    const struct CMUnitTest tests[] = {
        TEST(gpu_goes_by_priority_then_name_and_loads_no_later_backend),
        TEST(gpu_takes_only_gpus_with_fp64),
        TEST(absence_moves_on_and_each_cause_is_kept),
        TEST(a_mismatch_a_conflict_or_a_broken_driver_never_falls_back),
        TEST(a_damaged_backend_is_an_error_exactly_when_it_would_be_tried),
        TEST(a_damaged_last_resort_does_not_stop_a_gpu),
        TEST(each_of_two_different_devices_gets_its_own_build),
        TEST(devices_are_listed_by_pins_then_version_then_symbol),
        TEST(builds_that_number_the_devices_differently_are_refused),
        TEST(selectors_are_read_as_people_type_them),
        TEST(a_faulty_selector_is_refused_with_the_cause),
        TEST(a_misspelt_backend_is_an_error_wherever_it_stands),
        TEST(no_selector_is_suggested_where_no_backend_is_installed),
        TEST(a_selector_s_devices_are_listed_without_the_misfits),
        TEST(a_forked_child_starts_no_driver_to_list_devices),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
