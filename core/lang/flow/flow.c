#include "lang/flow/flow.h"

#include "lang/flow/run.h"

/* Loops are run several times and helpers once for each call, so a kernel's steps are bounded in
 * proportion to its size. */
enum {
    STEPS_FOR_ANY_KERNEL = 200000,
    STEPS_FOR_EACH_NODE = 200
};

static void check_kernel(flow *self, symbol *kernel)
{
    self->mode = MODE_CHECK;
    self->control = (control){0};
    self->reduced_count = 0;
    self->is_dead = self->is_unsure = false;
    self->steps_left = STEPS_FOR_ANY_KERNEL +
                       STEPS_FOR_EACH_NODE * (int64_t)(kernel->end_node - kernel->first_node);
    for (size_t i = 0; i < kernel->parameter_count; ++i) {
        symbol *parameter = kernel->parameters[i];
        value given = {.level = LEVEL_UNIFORM, .is_input = true, .print = flow_new_print(self)};
        if (parameter->type.kind == TYPE_POINTER || parameter->type.kind == TYPE_RESULT)
            given.to.root = parameter;
        access_initialise(self, cells_of(self, parameter), given, parameter->at);
    }
    run_function(self, kernel, NULL, NULL);
    cells_undo(self, 0);
}

void flow_check(const unit *source)
{
    flow self = {.space = source->space, .cell_count = 1};
    self.cells = workspace_grow(self.space, NULL, 0, sizeof *self.cells);
    for (size_t i = 0; i < source->definition_count; ++i) {
        if (source->definitions[i]->kind == SYMBOL_KERNEL)
            check_kernel(&self, source->definitions[i]);
    }
}
