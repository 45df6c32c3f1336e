/* Which unit of a tag a kernel comes from must never depend on their order. */
#include "pack.h"

#include "base/error.h"

#include <string.h>

static bool have_same_types(const signature *a, const signature *b)
{
    for (uint32_t i = 0; i < a->argument_count; ++i) {
        if (a->parameters[i].type != b->parameters[i].type)
            return false;
    }
    return true;
}

static tenon_status check_pair(const pack_unit *unit, const signature *kernel,
                               const pack_unit *other, const signature *twin)
{
    const record_place there = records_find_place(&other->declared, false, twin->name);
    if (unit->overrides == other->overrides)
        return TENON_FAIL(TENON_ERROR_SIGNATURE,
                          "kernel \"%s\" is %s twice for %s; the other is at %s:%lu", kernel->name,
                          unit->overrides ? "overridden" : "defined", unit->tag, there.file,
                          there.line);
    if (strcmp(kernel->list, twin->list) != 0)
        return TENON_FAIL(TENON_ERROR_SIGNATURE,
                          "the override of kernel \"%s\" takes %s, but at %s:%lu it takes %s",
                          kernel->name, kernel->list, there.file, there.line, twin->list);
    if (!have_same_types(kernel, twin))
        return TENON_FAIL(
            TENON_ERROR_SIGNATURE,
            "the override of kernel \"%s\" takes a struct with other members than at %s:%lu",
            kernel->name, there.file, there.line);
    return TENON_OK;
}

static tenon_status check_kernel(const pack_unit *units, size_t count, const pack_unit *unit,
                                 const signature *kernel)
{
    bool replaces = false;
    for (const pack_unit *other = units; other < units + count; ++other) {
        if (other == unit || strcmp(other->tag, unit->tag) != 0 ||
            other->overrides > unit->overrides)
            continue;
        const signature *twin = manifest_find(&other->declared.manifest, kernel->name);
        if (twin)
            TRY(check_pair(unit, kernel, other, twin));
        replaces |= twin != NULL;
    }
    if (unit->overrides && !replaces)
        return TENON_FAIL(TENON_ERROR_SIGNATURE,
                          "kernel \"%s\" overrides nothing: no portable source defines it for %s",
                          kernel->name, unit->tag);
    return TENON_OK;
}

tenon_status pack_check_units(const pack_unit *units, size_t count)
{
    for (const pack_unit *unit = units; unit < units + count; ++unit) {
        const manifest *declared = &unit->declared.manifest;
        for (size_t i = 0; i < declared->kernel_count; ++i) {
            const signature *kernel = &declared->kernels[i];
            const tenon_status status = check_kernel(units, count, unit, kernel);
            if (status != TENON_OK)
                return records_blame(records_find_place(&unit->declared, false, kernel->name),
                                     status);
        }
    }
    return TENON_OK;
}
