#include "module/requirements.h"

#include <inttypes.h>

static void add_shortfall(text *to, const requirement *unmet, const uint8_t *block,
                          const char *label, int64_t count)
{
    formula_value least = 0;
    if (!formula_evaluate(unmet->formula, block, &least)) {
        text_add(to, "its requirement divides by zero, or holds a number that is out of range");
    } else if (unmet->buffer == NO_BUFFER) {
        text_add(to, "its requirement is not met");
    } else {
        text_add(to, "\"%s\" has %" PRId64 " element%s, and the kernel needs %s %" PRId64, label,
                 count, count == 1 ? "" : "s", least > INT64_MAX ? "more than" : "at least",
                 least > INT64_MAX ? INT64_MAX : (int64_t)least);
    }
}

tenon_status requirement_refuse(const struct kernel *kernel, const requirement *unmet,
                                const uint8_t *block, const char *label, int64_t count)
{
    const signature *declared = kernel->signature;
    text cause = {0}, arguments = {0};
    add_shortfall(&cause, unmet, block, label, count);
    text_add(&cause, "\n  %.*s: %s %.*s", SPAN_ARGS(unmet->place),
             unmet->is_declared ? "it declares" : "this access needs", SPAN_ARGS(unmet->condition));
    formula_add_arguments(&arguments, unmet->formula, block);
    if (arguments.length > 0)
        text_add(&cause, ", with%s", arguments.data + 1);
    tenon_error_set("%s", text_string(&cause));
    text_release(&cause);
    text_release(&arguments);
    if (unmet->buffer != NO_BUFFER)
        return bind_refuse(kernel, &declared->parameters[unmet->buffer]);
    return TENON_FAIL(TENON_ERROR_SIGNATURE,
                      "kernel \"%s\" of \"%s\" refuses its arguments: %s\n  %s%s", declared->name,
                      kernel->module->info.name, tenon_last_error(), declared->name,
                      declared->list);
}

__attribute__((noinline)) static tenon_status
check_exactly(const struct bound_launch *bound, const requirement *it, const tenon_arg *args)
{
    const tenon_buffer *buffer = it->buffer == NO_BUFFER ? NULL : &args[it->buffer].value.buffer;
    const int64_t count = buffer ? buffer->count : 0;
    if (UNLIKELY(!requirement_is_met(it, bound->block, count)))
        return requirement_refuse(bound->kernel, it, bound->block,
                                  buffer ? tenon_buffer_label(*buffer) : NULL, count);
    return TENON_OK;
}

tenon_status requirement_check(const struct bound_launch *bound, const requirement *it,
                               const tenon_arg *args)
{
    int64_t least = 0;
    if (it->is_flat && sum_evaluate(&it->flat, bound->block, &least) &&
        least <= args[it->buffer].value.buffer.count)
        return TENON_OK;
    return check_exactly(bound, it, args);
}
