#include "lang/extents/extents.h"

#include "lang/extents/control.h"
#include "lang/extents/steps.h"

enum {
    BUDGET_OF_A_KERNEL = 200000
};

void extents_find(const unit *source, text *lines)
{
    binding *bindings = workspace_allocate(source->space, SYMBOLIC_MAX_BINDINGS * sizeof *bindings);
    control_begin(source);
    for (size_t i = 0; i < source->definition_count; ++i) {
        const evaluator fresh = {.space = source->space,
                                 .kernel = source->definitions[i],
                                 .bindings = bindings,
                                 .budget = BUDGET_OF_A_KERNEL};
        if (fresh.kernel->kind != SYMBOL_KERNEL ||
            !token_is(fresh.kernel->declaration->at, "TN_KERNEL"))
            continue;
        evaluator declaring = fresh, inferring = fresh;
        read_declared(&declaring, lines);
        infer_needs(&inferring, lines);
    }
    control_end(source);
    refuse_misplaced(source);
}
