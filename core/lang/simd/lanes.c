#include "lang/simd/lanes.h"

#include "lang/signature/manifest.h"

const char *lane_type_name(type of)
{
    static const char *const names[] = {[TYPE_BOOL] = "_Bool",
                                        [TYPE_CHAR] = "char",
                                        [TYPE_SIGNED_CHAR] = "signed char",
                                        [TYPE_UNSIGNED_CHAR] = "unsigned char",
                                        [TYPE_SHORT] = "short",
                                        [TYPE_UNSIGNED_SHORT] = "unsigned short",
                                        [TYPE_INT] = "int",
                                        [TYPE_UNSIGNED] = "unsigned",
                                        [TYPE_LONG] = "long",
                                        [TYPE_UNSIGNED_LONG] = "unsigned long",
                                        [TYPE_LONG_LONG] = "long long",
                                        [TYPE_UNSIGNED_LONG_LONG] = "unsigned long long",
                                        [TYPE_FLOAT] = "float",
                                        [TYPE_DOUBLE] = "double"};
    return names[of.kind];
}

static void add_scalar(workspace *space, lane_variable *to, const char *path, type of,
                       const char *lanes)
{
    /* Neither compiler vectorises an array of _Bool. */
    of.kind = of.kind == TYPE_BOOL ? TYPE_INT : of.kind;
    const char *array = workspace_format(space, "%s_%zu_", to->stem, to->scalar_count++);
    to->has_floating |= type_is_floating(of);
    to->bytes += type_size(of);
    to->arrays = workspace_format(space, "%sTN_LANE_ARRAY_(%s, %s, %s); ", to->arrays,
                                  lane_type_name(of), array, lanes);
    to->load = workspace_format(space, "%s%s = %s[TN_LANE_]; ", to->load, path, array);
    to->store = workspace_format(space, "%s%s[TN_LANE_] = %s; ", to->store, array, path);
}

static bool add_scalars(workspace *space, lane_variable *to, const char *path, type of,
                        const char *lanes, unsigned depth)
{
    if (to->scalar_count == LANES_MAX_SCALARS || depth > LANES_MAX_SCALARS)
        return false;
    if (type_is_real(of)) {
        add_scalar(space, to, path, of, lanes);
        return true;
    }
    bool is_whole = false;
    for (uint32_t i = 0; of.kind == TYPE_ARRAY && i < of.length && (is_whole || i == 0); ++i)
        is_whole = add_scalars(space, to, workspace_format(space, "%s[%u]", path, i), *of.target,
                               lanes, depth + 1);
    if (of.kind != TYPE_RECORD || of.record->is_union || of.record->has_anonymous)
        return is_whole;
    for (const member *it = of.record->members; it; it = it->next) {
        const bool is_renamed = it->name && it->name->is_reserved;
        is_whole = it->name && !type_element(it->type).is_const &&
                   add_scalars(space, to,
                               workspace_format(space, "%s.%s%s", path,
                                                is_renamed ? RENAMED_PREFIX : "", it->name->text),
                               it->type, lanes, depth + 1);
        if (!is_whole)
            return false;
    }
    return is_whole;
}

bool lane_variable_make(workspace *space, const symbol *variable, const char *stem,
                        const char *lanes, lane_variable *made)
{
    *made = (lane_variable){.symbol = variable,
                            .stem = stem,
                            .name = variable->at->word->text,
                            .arrays = "",
                            .load = "",
                            .store = ""};
    return add_scalars(space, made, made->name, variable->type, lanes, 0);
}
