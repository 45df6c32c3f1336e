/* tenon-bench: the command line, and running the suites that it selects. */
#include "harness/harness.h"

#include <errno.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char usage[] =
    "usage: tenon-bench [OPTION]... [NAME]...\n"
    "Times Tenon beside its baselines, on the device that TENON_BACKEND names.\n"
    "A NAME selects the rows whose names begin with it, such as vec or vec.dot.\n\n"
    "  --size N      only rows of this size, such as 1024 or 2^28; may be repeated\n"
    "  --seconds S   time each side of a row for about this long (default 0.2)\n"
    "  --quick       small sizes and few repeats: shows only that the benchmarks work\n"
    "  --list        name the suites\n"
    "  --json        print JSON in place of a table\n"
    "  --save FILE   write the JSON to a file, and print the table; - is --json\n"
    "  --help        print this\n";

enum {
    MOST = 64,
    EXIT_USAGE = 2,
    QUICK_SIZE = 1 << 16
};

static struct suite {
    const char *name;
    void (*run)(const bench *on);
} suites[MOST];
static size_t suite_count;

static struct {
    const char *names[MOST];
    int64_t sizes[MOST];
    size_t name_count, size_count;
    double seconds;
    const char *json; /* a path, or "-" for standard output */
    bool quick, list;
} options = {.seconds = 0.2};

void bench_register(const char *name, void (*run)(const bench *on))
{
    bench_verify(suite_count < MOST, "there are too many suites");
    suites[suite_count++] = (struct suite){name, run};
}

void bench_verify(bool right, const char *format, ...)
{
    if (right)
        return;
    va_list args;
    va_start(args, format);
    fputs("tenon-bench: ", stderr);
    vfprintf(stderr, format, args);
    fputc('\n', stderr);
    va_end(args);
    exit(EXIT_FAILURE);
}

void bench_skip(const char *name, const char *reason)
{
    fprintf(stderr, "tenon-bench: %s is left out: %s\n", name, reason);
}

static bool begins_with(const char *text, const char *start)
{
    return strncmp(text, start, strlen(start)) == 0;
}

bool bench_wants(const char *name, int64_t size)
{
    bool named = options.name_count == 0;
    bool sized = options.size_count == 0 && (!options.quick || size <= QUICK_SIZE);
    for (size_t i = 0; i < options.name_count; ++i)
        named = named || begins_with(name, options.names[i]);
    for (size_t i = 0; i < options.size_count; ++i)
        sized = sized || size == options.sizes[i];
    return named && sized;
}

static bool wants_suite(const char *suite)
{
    bool named = options.name_count == 0;
    for (size_t i = 0; i < options.name_count; ++i)
        named =
            named || begins_with(suite, options.names[i]) || begins_with(options.names[i], suite);
    return named;
}

bool bench_is_quick(void)
{
    return options.quick;
}

double options_seconds(void)
{
    return options.quick ? 0 : options.seconds;
}

static bool parse_size(const char *text, int64_t *size)
{
    const bool power = begins_with(text, "2^");
    const char *digits = power ? text + 2 : text;
    char *end = NULL;
    const long long number = strtoll(digits, &end, 10);
    if (end == digits || *end || number < 0 || (power && number > 62))
        return false;
    *size = power ? (int64_t)1 << number : number;
    return true;
}

static bool parse_seconds(const char *text)
{
    char *end = NULL;
    options.seconds = strtod(text, &end);
    return end != text && !*end && options.seconds > 0 && options.seconds <= 3600;
}

/* Gives the number of words taken, or 0 if they are wrong. */
static int parse_option(const char *word, const char *value)
{
    if (strcmp(word, "--size") == 0)
        return 2 * (value && options.size_count < MOST &&
                    parse_size(value, &options.sizes[options.size_count++]));
    if (strcmp(word, "--seconds") == 0)
        return 2 * (value && parse_seconds(value));
    if (strcmp(word, "--quick") == 0)
        return options.quick = true;
    if (strcmp(word, "--list") == 0)
        return options.list = true;
    if (strcmp(word, "--json") == 0) {
        options.json = "-";
        return 1;
    }
    if (strcmp(word, "--save") == 0) {
        options.json = value;
        return 2 * (value != NULL);
    }
    if (word[0] == '-' || options.name_count == MOST)
        return 0;
    options.names[options.name_count++] = word;
    return 1;
}

static int compare_suites(const void *a, const void *b)
{
    return strcmp(((const struct suite *)a)->name, ((const struct suite *)b)->name);
}

static FILE *open_json(const char *path)
{
    FILE *file = strcmp(path, "-") == 0 ? stdout : fopen(path, "w");
    bench_verify(file != NULL, "cannot write %s: %s", path, strerror(errno));
    return file;
}

static int run_suites(void)
{
    bench on = {0};
    bool reports = true;
    bench_verify(processes_open(&on.device, &reports) == TENON_OK, "%s", tenon_last_error());
    bench_verify(reports || freopen("/dev/null", "w", stdout), "cannot open /dev/null");
    on.stream = tenon_device_stream(on.device);
    on.info = tenon_device_describe(on.device);
    report_begin(on.info, reports && options.json ? open_json(options.json) : NULL);
    for (size_t i = 0; i < suite_count; ++i) {
        if (wants_suite(suites[i].name)) {
            suites[i].run(&on);
            BENCH_OK(tenon_pool_trim(on.device));
        }
    }
    const size_t rows = report_end();
    bench_verify(rows > 0, "no row of that name and size runs on %s; see --list", on.info->id);
    BENCH_OK(processes_close(on.device));
    return EXIT_SUCCESS;
}

int main(int argc, char **argv)
{
    for (int i = 1, taken = 0; i < argc; i += taken) {
        if (strcmp(argv[i], "--help") == 0)
            return fputs(usage, stdout) < 0;
        taken = parse_option(argv[i], argv[i + 1]);
        if (taken == 0) {
            fprintf(stderr, "tenon-bench: %s is unknown, or its value is wrong\n%s", argv[i],
                    usage);
            return EXIT_USAGE;
        }
    }
    qsort(suites, suite_count, sizeof *suites, compare_suites);
    if (!options.list)
        return run_suites();
    for (size_t i = 0; i < suite_count; ++i)
        puts(suites[i].name);
    return EXIT_SUCCESS;
}
