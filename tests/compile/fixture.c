#include "compile/fixture.h"

#include <limits.h>
#include <stdio.h>
#include <sys/stat.h>

tenon_device *device;
tenon_module *module;

tenon_status compile(const char *source, const tenon_compile_options *options)
{
    return tenon_module_compile(device, source, options, &module);
}

tenon_status compile_file(const char *path, const tenon_compile_options *options)
{
    return tenon_module_compile_file(device, path, options, &module);
}

tenon_origin origin(void)
{
    tenon_origin found = 0;
    assert_ok(tenon_module_origin(module, &found));
    return found;
}

bool hits(const char *source, const tenon_compile_options *options)
{
    assert_ok(compile(source, options));
    const bool hit = origin() == TENON_ORIGIN_CACHE;
    assert_ok(tenon_module_unload(module));
    return hit;
}

int use_new_cache(void **state)
{
    *state = (void *)support_folder();
    unsetenv("TENON_CACHE_BYTES");
    unsetenv("TENON_CC");
    return setenv("TENON_CACHE_DIR", *state, 1);
}

const char *path_in(const char *folder, const char *name)
{
    static char paths[8][PATH_MAX];
    static unsigned turn;
    char *path = paths[turn++ % COUNT_OF(paths)];
    assert_in_range(snprintf(path, PATH_MAX, "%s/%s", folder, name), 0, PATH_MAX - 1);
    return path;
}

const char *write_bytes(const char *folder, const char *name, const void *bytes, size_t size)
{
    const char *path = path_in(folder, name);
    FILE *file = fopen(path, "w");
    assert_non_null(file);
    assert_int_equal(fwrite(bytes, 1, size, file), size);
    assert_int_equal(fclose(file), 0);
    return path;
}

const char *write_text(const char *folder, const char *name, const char *text)
{
    return write_bytes(folder, name, text, strlen(text));
}

const char *use_compiler(const char *commands)
{
    char script[PATH_MAX];
    snprintf(script, sizeof script, "#!/bin/sh\n%s\n", commands);
    const char *path = write_text(support_folder(), "a compiler", script);
    assert_int_equal(chmod(path, S_IRWXU), 0);
    setenv("TENON_CC", path, 1);
    return path;
}

int close_after(int failures)
{
    return failures + (tenon_device_close(device) != TENON_OK);
}
