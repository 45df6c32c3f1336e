/* tenon_inspect: what one file holds. */
#include "loader/inspect/requirements.h"
#include "loader/plugin/verify.h"
#include "loader/selection/message.h"

#include <stdlib.h>
#include <string.h>

/* Adds one entry for each kernel of each unit. merge_kernels joins them. */
static tenon_status add_kernels(const void *context, const plugin_unit *unit)
{
    tenon_inspection *found = *(tenon_inspection *const *)context;
    manifest declared = {0};
    requirements required = {0};
    tenon_status status = manifest_parse(unit->manifest, unit->manifest_bytes, &declared);
    if (status == TENON_OK)
        status = requirements_parse((span){unit->requirements, unit->requirements_bytes}, &declared,
                                    &required);
    for (size_t i = 0; status == TENON_OK && i < declared.kernel_count; ++i) {
        unit_kernel kernel = {{.name = report_string(found, declared.kernels[i].name),
                               .parameters = report_string(found, declared.kernels[i].list),
                               .archs = report_string(found, unit->tag),
                               .group_size = declared.kernels[i].group_size},
                              unit->overrides};
        requirements_report(found, &kernel, required.of_kernel[i]);
        report_append(found, &found->kernels, &found->kernel_count,
                      report_copy(found, &kernel, sizeof kernel));
    }
    requirements_release(&required);
    manifest_release(&declared);
    if (status == TENON_OK || status == TENON_ERROR_OUT_OF_MEMORY)
        return status;
    return FAIL_BAD("has a faulty list of kernels for %s: %s", unit->tag, tenon_last_error());
}

static int by_signature(const tenon_kernel_info *a, const tenon_kernel_info *b)
{
    const int order = strcmp(a->name, b->name);
    return order ? order : strcmp(a->parameters, b->parameters);
}

static int by_signature_then_tag(const void *left, const void *right)
{
    const tenon_kernel_info *a = *(const tenon_kernel_info *const *)left;
    const tenon_kernel_info *b = *(const tenon_kernel_info *const *)right;
    const int order = by_signature(a, b);
    return order ? order : strcmp(a->archs, b->archs);
}

static void merge_kernels(tenon_inspection *found)
{
    tenon_kernel_info **kernels = (tenon_kernel_info **)found->kernels;
    const size_t count = found->kernel_count;
    if (count > 1)
        qsort(kernels, count, sizeof(void *), by_signature_then_tag);
    found->kernel_count = 0;
    for (size_t first = 0, end; first < count; first = end) {
        text tags = {0};
        text_add(&tags, "%s", kernels[first]->archs);
        for (end = first + 1; end < count && by_signature(kernels[first], kernels[end]) == 0;
             ++end) {
            if (strcmp(kernels[end - 1]->archs, kernels[end]->archs) != 0)
                text_add(&tags, ",%s", kernels[end]->archs);
            if (kernels[first]->group_size == 0)
                kernels[first]->group_size = kernels[end]->group_size;
        }
        requirements_merge(found, (unit_kernel *const *)(kernels + first), end - first);
        kernels[first]->archs = report_text(found, &tags);
        kernels[found->kernel_count++] = kernels[first];
    }
}

static void add_images(tenon_inspection *found, const plugin_file *file)
{
    char tag[TAG_MAX_BYTES + 1];
    for (const char *set = file->identity.archs; spelling_next_tag(&set, tag);) {
        tenon_image_info image = {.tag = report_string(found, tag)};
        for (size_t i = 0; i < file->unit_count; ++i) {
            if (strcmp(file->units[i].tag, tag) == 0)
                image.size_bytes += file->units[i].note.binary_bytes;
        }
        report_append(found, &found->images, &found->image_count,
                      report_copy(found, &image, sizeof image));
    }
}

static tenon_status describe(plugin_file *file, tenon_inspection *found)
{
    TRY(verify_file(file, add_kernels, &found));
    found->plugin = report_plugin(found, &file->identity);
    merge_kernels(found);
    add_images(found, file);
    return TENON_OK;
}

tenon_status tenon_inspect(const char *path, const tenon_inspection **report)
{
    REQUIRE(report);
    *report = NULL;
    REQUIRE(path);
    tenon_inspection *found = report_begin(sizeof *found);
    plugin_file file;
    tenon_status status = plugin_file_open(path, &file);
    if (status == TENON_OK && found)
        status = describe(&file, found);
    plugin_file_close(&file);
    if (status != TENON_OK) {
        text message = {0};
        text_add_printable(&message, path);
        text_add(&message, " ");
        text_add_printable(&message, tenon_last_error());
        status = message_fail(status, &message);
    }
    return report_finish(found, status, report);
}
