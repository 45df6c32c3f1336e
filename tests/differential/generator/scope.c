#include "scope.h"

#include "writer.h"

#include <string.h>

/* C11 leaves all of these to the author. */
static const char free_names[] =
    /* C++ */
    "class|new|delete|this|template|typename|private|public|operator|namespace|using|try|catch|"
    "throw|friend|virtual|explicit|export|mutable|and|or|not|xor|compl|decltype|noexcept|std|"
    "char16_t|concept|requires|"
    /* OpenCL C */
    "kernel|global|local|constant|generic|half|uint|uchar|ushort|ulong|float3|int2|double4|uint4|"
    "read_only|write_only|image2d_t|sampler_t|event_t|pipe|vec_step|barrier|mem_fence|max|min|mad|"
    "clamp|mix|step|sign|dot|cross|length|distance|normalize|select|any|all|rotate|popcount|clz|"
    "degrees|fract|rsqrt|pown|shuffle|get_global_id|get_local_id|get_local_size|atomic_add|"
    "as_float|convert_int|native_sin|M_PI_F|MAXFLOAT|CLK_LOCAL_MEM_FENCE|"
    /* CUDA and HIP */
    "threadIdx|blockIdx|blockDim|gridDim|warpSize|dim3|atomicAdd|make_float2|norm|umin|sinpi|"
    "rcbrt|normcdf|erfinv|clock64|hipThreadIdx_x|cudaSuccess|"
    /* The C library's extensions, and compilers' own macros */
    "y0|y1|j0|j1|jn|gamma|exp10|sincos|finite|drem|index|random|signgam|linux|unix|alloca";

static object objects[512];
static record records[8];
static function functions[16];
static const char *names[2048];
static int object_count, block_start, record_count, function_count, name_count;

void scope_start(void)
{
    object_count = block_start = record_count = function_count = name_count = 0;
    forget_spellings();
}

const char *fresh_name(void)
{
    const char *name = one_in(3) ? one_word_of(free_names) : NULL;
    for (int i = 0; name && i < name_count; ++i)
        if (strcmp(names[i], name) == 0)
            name = NULL;
    name = name ? name : text("v%d", name_count);
    assert_true(name_count < (int)COUNT_OF(names));
    return names[name_count++] = name;
}

static bool is_visible(const object *it)
{
    for (const object *later = it + 1; later < objects + object_count; ++later)
        if (strcmp(later->name, it->name) == 0)
            return false;
    return true;
}

object *declare(void)
{
    const object *outer = block_start > 0 && one_in(4) ? &objects[below(block_start)] : NULL;
    const char *name =
        outer && outer->may_be_hidden && is_visible(outer) ? outer->name : fresh_name();
    assert_true(object_count < (int)COUNT_OF(objects));
    objects[object_count] = (object){.name = name};
    return &objects[object_count++];
}

int block_begin(void)
{
    const int outer = block_start;
    block_start = object_count;
    return outer;
}

void block_end(int outer)
{
    object_count = block_start;
    block_start = outer;
}

int block_objects(object **first)
{
    *first = objects + block_start;
    return object_count - block_start;
}

void freeze_objects(void)
{
    for (int i = 0; i < object_count; ++i)
        objects[i].is_writable = false;
}

const object *random_object(bool (*fits)(const object *it))
{
    const object *found[COUNT_OF(objects)];
    int count = 0;
    for (int i = object_count - 1; i >= 0; --i)
        if (objects[i].is_readable && fits(&objects[i]) && is_visible(&objects[i]))
            found[count++] = &objects[i];
    return count ? found[below(count > 6 && one_in(2) ? 6 : count)] : NULL;
}

const record *add_record(record it)
{
    assert_true(record_count < (int)COUNT_OF(records));
    records[record_count] = it;
    return &records[record_count++];
}

const record *random_record(void)
{
    return record_count ? &records[below(record_count)] : NULL;
}

void add_function(function it)
{
    assert_true(function_count < (int)COUNT_OF(functions));
    functions[function_count++] = it;
}

const function *random_function(void)
{
    return function_count ? &functions[below(function_count)] : NULL;
}
