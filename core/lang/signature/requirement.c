#include "lang/signature/requirement.h"

#define NO_GUARD UINT32_MAX

#define FAIL_LINE(...) TENON_FAIL(TENON_ERROR_SIGNATURE, __VA_ARGS__)

/* Reads "tn_count(x) >=", if that is how the condition begins. */
static tenon_status read_buffer(span *rest, requirement *it)
{
    span after = *rest;
    if (!token_accept(&after, "tn_count") || !token_accept(&after, "("))
        return TENON_OK;
    const parameter *found = signature_find(it->kernel, token_next(&after));
    if (!found || found->layout.kind != TENON_PARAMETER_POINTER || !token_accept(&after, ")") ||
        !token_accept(&after, ">="))
        return FAIL_LINE("expected \"tn_count(BUFFER) >=\"");
    it->buffer = (uint32_t)(found - it->kernel->parameters);
    *rest = after;
    return TENON_OK;
}

static tenon_status read_condition(requirement *it, formula_list *formulas)
{
    span rest = it->condition;
    TRY(read_buffer(&rest, it));
    TRY(formula_read(&rest, it->kernel, formulas));
    it->formula_index = formulas->count - 1;
    if (!it->is_declared && token_accept(&rest, "if")) {
        TRY(formula_read(&rest, it->kernel, formulas));
        it->guard_index = formulas->count - 1;
    }
    if (token_peek(rest).length > 0)
        return FAIL_LINE("expected nothing after the condition");
    return it->is_declared || it->buffer != NO_BUFFER ? TENON_OK : FAIL_LINE("it names no buffer");
}

/* Null if the next token names none. */
static const signature *read_kernel(span *rest, const manifest *declared)
{
    const span name = token_next(rest);
    char kernel[TOKEN_MAX_NAME_BYTES + 1] = "";
    if (token_is_name(name))
        memcpy(kernel, name.start, name.length);
    return manifest_find(declared, kernel);
}

static tenon_status read_variant(span rest, const manifest *declared, requirements *parsed)
{
    variant_shape shape;
    const signature *kernel = read_kernel(&rest, declared);
    if (!kernel)
        return FAIL_LINE("it lacks a known kernel");
    TRY(variant_read(rest, kernel, &parsed->formulas, &shape));
    if (parsed->variants)
        parsed->variants[kernel - declared->kernels] = shape;
    return TENON_OK;
}

static tenon_status read_array(span rest, span place, const manifest *declared,
                               requirements *parsed)
{
    dynamic_array it = {.kernel = read_kernel(&rest, declared), .place = place};
    if (!it.kernel)
        return FAIL_LINE("it lacks a known kernel");
    TRY(dynamic_array_read(rest, &parsed->formulas, &it));
    return ARRAY_PUSH(parsed->arrays, it);
}

static tenon_status read_line(span line, const manifest *declared, requirements *parsed)
{
    for (size_t i = 0; i < line.length; ++i) {
        if (((unsigned char)line.start[i] < ' ') != (i + 1 == line.length))
            return FAIL_LINE("it has a control character, or no end");
    }
    if (token_accept(&line, "variant"))
        return read_variant(line, declared, parsed);
    const char *end = line.start + line.length - 1;
    const char *mark = memmem(line.start, line.length, " @ ", 3);
    if (!mark || *end != '\n')
        return FAIL_LINE("it has no place");
    span rest = {line.start, (size_t)(mark - line.start)};
    const span place = {mark + 3, (size_t)(end - mark - 3)};
    if (token_accept(&rest, "shared"))
        return read_array(rest, place, declared, parsed);
    requirement it = {.buffer = NO_BUFFER,
                      .is_declared = token_accept(&rest, "declared"),
                      .place = place,
                      .guard_index = NO_GUARD};
    if (!it.is_declared && !token_accept(&rest, "inferred"))
        return FAIL_LINE("it is neither declared nor inferred");
    it.kernel = read_kernel(&rest, declared);
    if (!it.kernel || rest.length == 0)
        return FAIL_LINE("it lacks a known kernel, or a condition");
    it.condition = (span){rest.start + (*rest.start == ' '), rest.length - (*rest.start == ' ')};
    TRY(read_condition(&it, &parsed->formulas));
    return ARRAY_PUSH(parsed->all, it);
}

/* Sets the pointers, once the arrays have stopped moving. */
static tenon_status link_requirement(requirements *parsed, const manifest *declared,
                                     requirement *it)
{
    requirement_range *range = &parsed->of_kernel[it->kernel - declared->kernels];
    if (range->first && (range->end != it || it->is_declared > it[-1].is_declared))
        return FAIL_LINE("those of kernel \"%s\" are out of order", it->kernel->name);
    *range = (requirement_range){range->first ? range->first : it, it + 1};
    it->formula = &parsed->formulas.at[it->formula_index];
    it->guard = it->guard_index == NO_GUARD ? NULL : &parsed->formulas.at[it->guard_index];
    it->is_flat = it->buffer != NO_BUFFER && formula_flatten(it->formula, &it->flat);
    it->is_word = it->is_flat && it->flat.count == 1 && it->flat.constant == 0 &&
                  it->flat.factors[0].coefficient == 1 && !it->flat.factors[0].is_narrow;
    return TENON_OK;
}

/* A kernel must have as many arrays as its signature has parameters for. */
static tenon_status link_arrays(requirements *parsed, const manifest *declared)
{
    const dynamic_array *const all = parsed->arrays.at;
    for (uint32_t first = 0, end = 0; first < parsed->arrays.count; first = end) {
        const signature *kernel = all[first].kernel;
        while (end < parsed->arrays.count && all[end].kernel == kernel)
            ++end;
        const dynamic_array **known = &parsed->first_arrays[kernel - declared->kernels];
        if (*known || end - first != kernel->shared_count)
            return FAIL_LINE("the shared arrays of kernel \"%s\" do not fit its signature",
                             kernel->name);
        *known = &all[first];
    }
    for (size_t i = 0; i < declared->kernel_count; ++i) {
        if (declared->kernels[i].shared_count > 0 && !parsed->first_arrays[i])
            return FAIL_LINE("the shared arrays of kernel \"%s\" are missing",
                             declared->kernels[i].name);
    }
    return TENON_OK;
}

tenon_status requirements_parse(span lines, const manifest *declared, requirements *parsed)
{
    *parsed = (requirements){0};
    if (lines.length > MANIFEST_MAX_BYTES)
        return FAIL_LINE("they are longer than the limit of %d bytes", MANIFEST_MAX_BYTES);
    parsed->of_kernel = calloc(declared->kernel_count + 1, sizeof *parsed->of_kernel);
    parsed->variants = calloc(declared->kernel_count + 1, sizeof *parsed->variants);
    parsed->first_arrays = calloc(declared->kernel_count + 1, sizeof(dynamic_array *));
    if (!parsed->of_kernel || !parsed->variants || !parsed->first_arrays)
        return FAIL_NO_MEMORY();
    while (lines.length > 0) {
        const span line = span_take_line(&lines);
        const tenon_status status = read_line(line, declared, parsed);
        if (status != TENON_OK)
            return TENON_FAIL(status, "the requirement \"%s\": %s", span_show(line).string,
                              tenon_last_error());
    }
    for (uint32_t i = 0; i < parsed->all.count; ++i)
        TRY(link_requirement(parsed, declared, &parsed->all.at[i]));
    return link_arrays(parsed, declared);
}

tenon_status requirements_add_fitting(text *to, span lines, const manifest *declared)
{
    while (lines.length > 0) {
        const span line = span_take_line(&lines);
        requirements parsed = {0};
        const tenon_status status = read_line(line, declared, &parsed);
        requirements_release(&parsed);
        if (status == TENON_OK)
            text_append(to, line.start, line.length);
        else if (status != TENON_ERROR_SIGNATURE || span_is(token_peek(line), "declared") ||
                 span_is(token_peek(line), "shared"))
            return TENON_FAIL(
                status,
                "error: the requirement \"%s\" does not fit the compiled kernel: %s\n"
                "  define the macros in its signature in the source, or among its defines",
                span_show(line).string, tenon_last_error());
    }
    return to->failed ? FAIL_NO_MEMORY() : TENON_OK;
}

void requirements_release(requirements *parsed)
{
    free(parsed->all.at);
    free(parsed->formulas.at);
    free(parsed->of_kernel);
    free(parsed->variants);
    free(parsed->arrays.at);
    free(parsed->first_arrays);
    *parsed = (requirements){0};
}

requirement_range requirements_declared(requirement_range all)
{
    while (all.end != all.first && !all.end[-1].is_declared)
        --all.end;
    return all;
}

bool requirements_declared_count(requirement_range all, uint32_t buffer, const uint8_t *block,
                                 int64_t *count)
{
    bool is_named = false;
    *count = 0;
    for (const requirement *it = all.first; it != all.end && it->is_declared; ++it) {
        formula_value least = 0;
        if (it->buffer != buffer || !formula_evaluate(it->formula, block, &least))
            continue;
        is_named = true;
        *count = least > *count ? (int64_t)least : *count;
    }
    return is_named;
}

/* The guard comes last, so that a sound launch does not pay for it. */
bool requirement_is_met(const requirement *it, const uint8_t *block, int64_t count)
{
    formula_value value = 0;
    if (!formula_evaluate(it->formula, block, &value))
        return !it->is_declared;
    if (it->buffer == NO_BUFFER ? value != 0 : value <= count)
        return true;
    return it->guard && (!formula_evaluate(it->guard, block, &value) || value == 0);
}
