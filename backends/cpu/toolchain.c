#include "toolchain.h"

#include "backend.h"
#include "processor.h"
#include "system_error.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <unistd.h>

enum {
    MAX_COMMAND_WORDS = 16,
    MAX_STEP_WORDS = 32
};

typedef struct command {
    char program[PATH_MAX];
    char typed[PATH_MAX];
    const char *words[MAX_COMMAND_WORDS + 16]; /* ends in null, and has room for more options */
    size_t count;
} command;

/* TENON_CC is one program's name, or else a command such as "ccache gcc -pipe". */
static tenon_status read_command(const char *typed, command *read)
{
    (void)snprintf(read->typed, sizeof read->typed, "%s", typed);
    if (process_find(typed, read->program))
        return TENON_OK;
    char *rest = NULL;
    const char *name = strtok_r(read->typed, " \t", &rest);
    if (!name || !process_find(name, read->program))
        return TENON_FAIL(TENON_ERROR_UNSUPPORTED, "TENON_CC is \"%s\", which is no program",
                          typed);
    while ((read->words[read->count] = strtok_r(NULL, " \t", &rest))) {
        if (++read->count > MAX_COMMAND_WORDS)
            return TENON_FAIL(TENON_ERROR_UNSUPPORTED, "TENON_CC has more than %d words",
                              MAX_COMMAND_WORDS);
    }
    return TENON_OK;
}

static tenon_status find_command(command *found)
{
    static const char *const usual[] = {"cc", "gcc", "clang"};
    *found = (command){.words = {found->program}, .count = 1};
    const char *typed = secure_getenv("TENON_CC");
    if (typed && *typed)
        return read_command(typed, found);
    for (size_t i = 0; i < sizeof usual / sizeof *usual; ++i) {
        if (process_find(usual[i], found->program))
            return TENON_OK;
    }
    return TENON_FAIL(
        TENON_ERROR_UNSUPPORTED,
        "there is no cc, gcc or clang on PATH\n"
        "install a C compiler, name one in TENON_CC, or build the kernels as a plugin");
}

static tenon_status ask_version(command *compiler, process_outcome *outcome)
{
    TENON_TRY(find_command(compiler));
    compiler->words[compiler->count] = "--version";
    return process_run(compiler->words, outcome);
}

tenon_status cpu_compiler_version(process_outcome *outcome)
{
    command compiler;
    return ask_version(&compiler, outcome);
}

/* The file alone would not do: it may be a wrapper round a compiler that has changed. */
static tenon_status identify(const tenon_compile_job *job)
{
    static const char *const variables[] = {"TENON_CC",
                                            "CPATH",
                                            "C_INCLUDE_PATH",
                                            "GCC_EXEC_PREFIX",
                                            "COMPILER_PATH",
                                            "LIBRARY_PATH",
                                            "LD_RUN_PATH",
                                            "CCC_OVERRIDE_OPTIONS",
                                            NULL};
    command compiler;
    process_outcome outcome;
    TENON_TRY(ask_version(&compiler, &outcome));
    /* The other lines are in the user's language. */
    tenon_job_give_line(job, TENON_OUTPUT_IDENTITY, "%.*s", (int)strcspn(outcome.said, "\n"),
                        outcome.said);
    tenon_job_identify_file(job, compiler.program);
    tenon_job_identify_variables(job, variables);
    char processor[128];
    cpu_processor_name(processor, sizeof processor);
    for (const char *const *option = job->options; *option; ++option) {
        if (strstr(*option, "=native"))
            tenon_job_give_line(job, TENON_OUTPUT_IDENTITY, "%s", processor);
    }
    return TENON_OK;
}

cpu_path cpu_path_in(const char *folder, const char *name)
{
    cpu_path path;
    (void)snprintf(path.text, sizeof path.text, "%s/%s", folder, name);
    return path;
}

tenon_status cpu_write_file(const char *folder, const char *name, const char *text)
{
    const cpu_path path = cpu_path_in(folder, name);
    FILE *file = fopen(path.text, "wxe");
    const bool written = file && fputs(text, file) >= 0;
    if (!file || fclose(file) != 0 || !written)
        return cpu_fail_system(TENON_ERROR_IO, errno, "write", path.text);
    return TENON_OK;
}

static tenon_status give_file(const tenon_compile_job *job, uint32_t output, const char *folder)
{
    const cpu_path path = cpu_path_in(folder, "output");
    const int descriptor = open(path.text, O_RDONLY | O_CLOEXEC);
    if (descriptor < 0)
        return cpu_fail_system(TENON_ERROR_IO, errno, "open", path.text);
    char chunk[16384];
    ssize_t got = 0;
    while ((got = read(descriptor, chunk, sizeof chunk)) > 0)
        job->give(job, output, chunk, (uint64_t)got);
    const int cause = errno;
    (void)close(descriptor);
    return got == 0 ? TENON_OK : cpu_fail_system(TENON_ERROR_IO, cause, "read", path.text);
}

tenon_status cpu_compiler_run(const tenon_compile_job *job, const char *const *words,
                              const char *made)
{
    static const char *const common[] = {"-std=gnu11",
                                         "-O3",
                                         "-fopenmp-simd",
                                         "-fsigned-char",
                                         "-fno-math-errno",
                                         "-fno-trapping-math",
                                         "-fPIC",
                                         "-fvisibility=hidden",
                                         "-Werror=implicit-function-declaration",
                                         "-Werror=incompatible-pointer-types"};
    command compiler;
    tenon_status status = find_command(&compiler);
    if (status)
        return status;
    memcpy(compiler.words + compiler.count, common, sizeof common);
    const char **contraction = compiler.words + compiler.count + sizeof common / sizeof *common;
    contraction[0] = job->contract ? "-ffp-contract=fast" : "-ffp-contract=off";
    contraction[1] = job->contract ? "-DTN_CONTRACT=1" : "-DTN_CONTRACT=0";

    char level[64];
    (void)snprintf(level, sizeof level, "-march=%s", cpu_job_tag(job));
    const char *last[MAX_STEP_WORDS + 5] = {level, "-o", made};
    size_t used = 3;
    /* clang would use only half of each register. */
    if (strcmp(cpu_job_tag(job), "x86-64-v4") == 0)
        last[used++] = "-mprefer-vector-width=512";
    for (size_t i = 0; i < MAX_STEP_WORDS && words[i]; ++i)
        last[used++] = words[i];
    int count = 0;
    const char **arguments = tenon_job_arguments(job, compiler.words, last, &count);
    if (!arguments)
        return TENON_FAIL_TO_ALLOCATE("the compiler's arguments");
    process_outcome outcome;
    status = process_run(arguments, &outcome);
    free(arguments);
    if (status || (!outcome.failed && access(made, R_OK) == 0))
        return status;
    if (!*outcome.said)
        return TENON_FAIL(TENON_ERROR_COMPILE, "%s failed and said nothing", compiler.program);
    return TENON_FAIL(TENON_ERROR_COMPILE, "%s", outcome.said);
}

/* Options such as -save-temps leave further files in it. */
static void remove_folder(const char *path)
{
    DIR *folder = opendir(path);
    for (const struct dirent *each; folder && (each = readdir(folder));)
        (void)unlinkat(dirfd(folder), each->d_name, 0);
    if (folder)
        (void)closedir(folder);
    (void)rmdir(path);
}

static tenon_status run_in_new_folder(const tenon_compile_job *job, cpu_build_step *step,
                                      uint32_t output)
{
    if (output == TENON_OUTPUT_IMAGE)
        tenon_job_give_string(job, TENON_OUTPUT_TAG, cpu_job_tag(job));
    const char *parent = secure_getenv("TMPDIR");
    parent = parent && *parent ? parent : "/tmp";
    char folder[PATH_MAX];
    /* A relative name could pass for an option. */
    (void)snprintf(folder, sizeof folder, "%s%s/tenon-XXXXXX", *parent == '/' ? "" : "./", parent);
    if (!mkdtemp(folder))
        return TENON_FAIL(TENON_ERROR_IO,
                          "cannot make a folder for the compiler in %s: %s\n"
                          "set TMPDIR to a folder that can be written",
                          parent, strerror(errno));
    tenon_status status = cpu_write_file(folder, "source.c", job->source);
    for (uint64_t i = 0; i < job->header_count && !status; ++i)
        status = cpu_write_file(folder, job->headers[i].name, job->headers[i].text);
    if (!status)
        status = step(job, folder);
    if (!status)
        status = give_file(job, output, folder);
    remove_folder(folder);
    return status;
}

static tenon_status preprocess(const tenon_compile_job *job)
{
    return run_in_new_folder(job, cpu_make_text, TENON_OUTPUT_PREPROCESSED);
}

static tenon_status compile(const tenon_compile_job *job)
{
    return run_in_new_folder(job, cpu_make_library, TENON_OUTPUT_IMAGE);
}

const tenon_compiler compiler_extension = {
    .header = TENON_TABLE(tenon_compiler, TENON_COMPILER_MAJOR, 0),
    .entries = "packed",
    .headers = tenon_embedded_headers,
    .identify = identify,
    .preprocess = preprocess,
    .compile = compile,
};
