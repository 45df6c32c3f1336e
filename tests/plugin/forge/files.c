#include "plugin/forge/forge.h"

#include "base/file.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

const char *keep(const char *format, ...)
{
    static char pool[1 << 22];
    static size_t used;
    char *string = pool + used;
    va_list args;
    va_start(args, format);
    used += (size_t)vsnprintf(string, sizeof pool - used, format, args) + 1;
    va_end(args);
    assert_true(used < sizeof pool);
    return string;
}

text read_whole(const char *path)
{
    text contents = {0};
    assert_ok(file_read(path, SIZE_MAX, &contents));
    return contents;
}

const char *write_whole(const char *path, const void *bytes, size_t size)
{
    unlink(path);
    assert_ok(file_write(path, bytes, size));
    return path;
}

const char *copy_whole(const char *from, const char *to)
{
    text contents = read_whole(from);
    write_whole(to, contents.data, contents.length);
    text_release(&contents);
    return to;
}

void cut_file(const char *path, size_t size)
{
    assert_int_equal(truncate(path, (off_t)size), 0);
}

void patch_at(const char *path, size_t offset, const void *bytes, size_t size)
{
    text contents = read_whole(path);
    assert_true(offset + size <= contents.length);
    memcpy(contents.data + offset, bytes, size);
    write_whole(path, contents.data, contents.length);
    text_release(&contents);
}

void patch_text(const char *path, const char *old, const char *with)
{
    text contents = read_whole(path);
    const char *found = memmem(contents.data, contents.length, old, strlen(old));
    assert_non_null(found);
    assert_int_equal(strlen(old), strlen(with));
    patch_at(path, (size_t)(found - contents.data), with, strlen(with));
    text_release(&contents);
}

int forge_set_up(void **state)
{
    static const char *const variables[] = {"TENON_BACKEND", "TENON_ARCH_TOY", "TENON_ARCH_CPU",
                                            "TENON_ARCH_CUDA"};
    for (size_t i = 0; i < COUNT_OF(variables); ++i)
        unsetenv(variables[i]);
    char *folder = realpath(support_folder(), NULL);
    *state = (void *)keep("%s", folder);
    free(folder);
    return setenv("TENON_PLUGIN_PATH", *state, 1);
}
