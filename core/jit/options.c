#include "jit/options.h"

#include "base/ascii.h"
#include "base/error.h"

#include <string.h>

static const char *const no_strings[] = {NULL};
static const tenon_header no_headers[] = {{NULL, NULL}};

static bool starts_with(const char *string, const char *start)
{
    return strncmp(string, start, strlen(start)) == 0;
}

/* Build systems hand out defines with their option. */
static const char *bare_define(const char *define)
{
    return starts_with(define, "-D") ? define + 2 : define;
}

static tenon_status check_define(const char *typed)
{
    const char *define = bare_define(typed);
    const char *after = define;
    while (ascii_is_word(*after))
        ++after;
    if (after == define || ascii_is_digit(*define) || (*after && !strchr("=(", *after)))
        return REFUSE("the define \"%s\" is not NAME, NAME=VALUE or NAME(PARAMETERS)=VALUE", typed);
    if (strpbrk(define, "\r\n") || define[strlen(define) - 1] == '\\')
        return REFUSE("the define of %.*s is not one line; put it in one of the headers",
                      (int)(after - define), define);
    return TENON_OK;
}

static bool is_inexact(const char *option)
{
    static const char *const turned_on[] = {
        "fast-math",    "fast_math",        "-Ofast",        "finite-math",        "unsafe-math",
        "relaxed-math", "associative-math", "fp-model=fast", "fp-model=aggressive"};
    if (starts_with(option, "-fno-"))
        return starts_with(option, "-fno-honor-");
    for (size_t i = 0; i < sizeof turned_on / sizeof *turned_on; ++i) {
        if (strstr(option, turned_on[i]))
            return true;
    }
    return false;
}

static tenon_status check_option(const char *option)
{
    static const char *const reading[] = {"-I",       "-include",  "-isystem",      "-iquote",
                                          "-imacros", "--include", "--pre-include", "@"};
    if (is_inexact(option))
        return REFUSE("kernels cannot be built with %s, which drops NaN checks and changes "
                      "sums; no_contraction governs fused multiply-add",
                      option);
    for (size_t i = 0; i < sizeof reading / sizeof *reading; ++i) {
        if (starts_with(option, reading[i]))
            return REFUSE("the compiler option %s would read files that the cache cannot follow; "
                          "use include_folders or headers",
                          option);
    }
    if (starts_with(option, "-D") || starts_with(option, "-U"))
        return REFUSE("the compiler option %s belongs among the defines", option);
    if (!*option || strpbrk(option, "\r\n"))
        return REFUSE("a compiler option is empty, or is more than one line");
    return TENON_OK;
}

static tenon_status check_headers(const tenon_header *headers)
{
    for (const tenon_header *each = headers; each->name; ++each) {
        if (!*each->name || !each->text)
            return REFUSE("the header \"%s\" lacks its name or its text", each->name);
        for (const tenon_header *earlier = headers; earlier < each; ++earlier) {
            if (strcmp(earlier->name, each->name) == 0)
                return REFUSE("two headers are named \"%s\"", each->name);
        }
    }
    return TENON_OK;
}

static tenon_status copy(const tenon_compile_options *given, tenon_compile_options *read)
{
    if (given->size_bytes < sizeof *read)
        return REFUSE("the options' size_bytes is %u; set it to sizeof(tenon_compile_options)",
                      given->size_bytes);
    for (size_t i = sizeof *read; i < given->size_bytes; ++i) {
        if (((const char *)given)[i])
            return TENON_FAIL(TENON_ERROR_VERSION, "the options set a member that Tenon %s lacks",
                              tenon_version());
    }
    *read = *given;
    return TENON_OK;
}

tenon_status options_read(const tenon_compile_options *given, tenon_compile_options *read)
{
    *read = (tenon_compile_options){0};
    if (given)
        TRY(copy(given, read));
    read->defines = read->defines ? read->defines : no_strings;
    read->include_folders = read->include_folders ? read->include_folders : no_strings;
    read->compiler_options = read->compiler_options ? read->compiler_options : no_strings;
    read->headers = read->headers ? read->headers : no_headers;
    if (read->name && (!*read->name || strpbrk(read->name, "\r\n")))
        return REFUSE("the module's name is empty, or is more than one line");
    for (const char *const *each = read->defines; *each; ++each)
        TRY(check_define(*each));
    for (const char *const *each = read->compiler_options; *each; ++each)
        TRY(check_option(*each));
    for (const char *const *each = read->include_folders; *each; ++each) {
        if (!**each)
            return REFUSE("an include folder is empty; \".\" names the working folder");
    }
    return check_headers(read->headers);
}

void options_add_defines(text *to, const tenon_compile_options *options)
{
    for (const char *const *each = options->defines; *each; ++each) {
        const char *define = bare_define(*each);
        const int head = (int)strcspn(define, "=");
        text_add(to, "#define %.*s %s\n", head, define, define[head] ? define + head + 1 : "1");
    }
}

span options_find_define(const tenon_compile_options *options, span name)
{
    span value = {0};
    for (const char *const *each = options->defines; *each; ++each) {
        const char *define = bare_define(*each);
        if (strncmp(define, name.start, name.length) == 0 && define[name.length] == '=')
            value = span_of(define + name.length + 1);
    }
    return value;
}
