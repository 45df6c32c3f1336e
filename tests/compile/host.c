/* Options, modules, and the cpu backend's use of the system's compiler. */
#include "compile/fixture.h"

#include <signal.h>
#include <sys/stat.h>
#include <unistd.h>

#define SOURCE PREFIX KERNEL("seven")

static void bad_options_are_refused_by_name(void **state)
{
    (void)state;
    const struct {
        const tenon_compile_options *options;
        const char *cause;
    } rows[] = {
        {&(tenon_compile_options){0}, "size_bytes"},
        {OPTIONS(.name = ""), "name"},
        {OPTIONS(.arch = "pentium"), "pentium"},
        {OPTIONS(.defines = LIST("N 4")), "\"N 4\""},
        {OPTIONS(.defines = LIST("=4")), "\"=4\""},
        {OPTIONS(.defines = LIST("N=4\n#include <x>")), "one line"},
        {OPTIONS(.include_folders = LIST("")), "include folder"},
        {OPTIONS(.headers = HEADERS({"a.h", NULL})), "a.h"},
        {OPTIONS(.headers = HEADERS({"a.h", ""}, {"a.h", ""})), "two headers"},
        {OPTIONS(.compiler_options = LIST("-ffast-math")), "NaN"},
        {OPTIONS(.compiler_options = LIST("--use_fast_math")), "NaN"},
        {OPTIONS(.compiler_options = LIST("-cl-fast-relaxed-math")), "NaN"},
        {OPTIONS(.compiler_options = LIST("-Ofast")), "NaN"},
        {OPTIONS(.compiler_options = LIST("-ffp-model=fast")), "NaN"},
        {OPTIONS(.compiler_options = LIST("-ffp-model=aggressive")), "NaN"},
        {OPTIONS(.compiler_options = LIST("-fno-honor-nans")), "NaN"},
        {OPTIONS(.compiler_options = LIST("-fno-honor-infinities")), "NaN"},
        {OPTIONS(.compiler_options = LIST("-I.")), "include_folders"},
        {OPTIONS(.compiler_options = LIST("@options")), "cache"},
        {OPTIONS(.compiler_options = LIST("-DN=4")), "defines"},
    };
    for (size_t i = 0; i < COUNT_OF(rows); ++i)
        assert_fails(compile(SOURCE, rows[i].options), TENON_ERROR_INVALID_ARGUMENT, rows[i].cause);
    assert_fails(compile(NULL, NULL), TENON_ERROR_INVALID_ARGUMENT, "source");
    assert_fails(compile_file("/no/such.c", NULL), TENON_ERROR_NOT_FOUND, "/no/such.c");
    assert_fails(compile_file("/", NULL), TENON_ERROR_IO, "directory");
    assert_fails(compile(SOURCE, OPTIONS(.compiler_options = LIST("-fno-such-thing"))),
                 TENON_ERROR_COMPILE, "-fno-such-thing");
    assert_fails(compile("#undef H\n", OPTIONS(.defines = LIST("H=<a.h>"))), TENON_ERROR_COMPILE,
                 "H may name a header");
}

static void sources_that_were_damaged_in_passing_say_how(void **state)
{
    (void)state;
    assert_fails(compile("", NULL), TENON_ERROR_COMPILE, "no kernel");
    assert_fails(compile(PREFIX "TN_KERNEL(k,\xc2\xa0(float a)) {}", NULL), TENON_ERROR_COMPILE,
                 "source:2:");
}

static void options_of_a_later_version_work_unless_they_ask_for_more(void **state)
{
    (void)state;
    struct {
        tenon_compile_options known;
        uint64_t later;
    } longer = {.known.size_bytes = sizeof longer};
    assert_ok(compile(SOURCE, &longer.known));
    longer.later = 1;
    assert_fails(compile(SOURCE, &longer.known), TENON_ERROR_VERSION, "lacks");
}

static void a_compiled_module_never_stands_in_for_a_plugin(void **state)
{
    (void)state;
    tenon_kernel *kernel = NULL;
    assert_ok(compile(SOURCE, OPTIONS(.name = "probes")));
    tenon_module *compiled = module;
    assert_fails(tenon_module_require(device, "probes", &module), TENON_ERROR_NOT_FOUND, "probes");
    module = support_load(device, "probes");
    assert_int_equal(origin(), TENON_ORIGIN_PLUGIN);
    support_kernel(module, "visit");
    assert_fails(tenon_kernel_get(compiled, "sevem", &kernel), TENON_ERROR_NOT_FOUND, "\"seven\"");
    assert_ok(tenon_module_unload(compiled));
    assert_fails(tenon_module_unload(compiled), TENON_ERROR_STALE_HANDLE, "module");
}

static void ignored_children_lose_neither_success_nor_failure(void **state)
{
    (void)state;
    signal(SIGCHLD, SIG_IGN);
    const tenon_status good = compile(SOURCE, NULL);
    const tenon_status bad = compile(SOURCE "int broken(void) { return; ) }", NULL);
    signal(SIGCHLD, SIG_DFL);
    assert_int_equal(good, TENON_OK);
    assert_fails(bad, TENON_ERROR_COMPILE, "source:3:");
}

static void odd_names_reach_no_shell_and_nothing_is_left(void **state)
{
    (void)state;
    char *odd = strdup(path_in(support_folder(), "-a 'b\" $(c) \\ \xc3\xa9;"));
    assert_int_equal(mkdir(odd, S_IRWXU), 0);
    setenv("TMPDIR", odd, 1);
    const char *path = write_text(odd, "k*.c", SOURCE);
    assert_ok(compile_file(path, NULL));
    assert_int_equal(unlink(path), 0);
    assert_int_equal(rmdir(odd), 0);
    assert_fails(compile(SOURCE, NULL), TENON_ERROR_IO, odd, "TMPDIR");
    unsetenv("TMPDIR");
    free(odd);
}

static void the_compiler_is_the_one_that_was_named(void **state)
{
    (void)state;
    setenv("TENON_CC", "no-such-compiler", 1);
    assert_fails(compile(SOURCE, NULL), TENON_ERROR_UNSUPPORTED, "TENON_CC", "no-such-compiler");
    setenv("TENON_CC", " cc  -DNAME=from_the_command ", 1);
    assert_ok(compile(PREFIX KERNEL("NAME"), NULL));
    support_kernel(module, "from_the_command");
    use_compiler("exit 0");
    assert_fails(compile(SOURCE, NULL), TENON_ERROR_COMPILE, "said nothing");
    use_compiler("kill -KILL $$");
    assert_fails(compile(SOURCE, NULL), TENON_ERROR_COMPILE, "signal 9");

    const char *variable = getenv("PATH");
    char *path = strdup(variable ? variable : "");
    unsetenv("TENON_CC");
    setenv("PATH", "/nowhere", 1);
    const tenon_status status = compile(SOURCE, NULL);
    setenv("PATH", path, 1);
    free(path);
    assert_fails(status, TENON_ERROR_UNSUPPORTED, "install a C compiler");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        WITH_NEW_CACHE(bad_options_are_refused_by_name),
        WITH_NEW_CACHE(sources_that_were_damaged_in_passing_say_how),
        WITH_NEW_CACHE(options_of_a_later_version_work_unless_they_ask_for_more),
        WITH_NEW_CACHE(a_compiled_module_never_stands_in_for_a_plugin),
        WITH_NEW_CACHE(ignored_children_lose_neither_success_nor_failure),
        WITH_NEW_CACHE(odd_names_reach_no_shell_and_nothing_is_left),
        WITH_NEW_CACHE(the_compiler_is_the_one_that_was_named),
    };
    return RUN_ON_CPU(tests);
}
