#include "lang/rewrite/shared.h"

#include "lang/rewrite/edit.h"
#include "lang/signature/shared.h"

#include <inttypes.h>

static const char stack_macros[] =
    "#ifndef TN_SIZED_ROOM_\n"
    "#define TN_SIZED_ROOM_(name, bytes) __attribute__((unused)) void *const name = "
    "__builtin_alloca(bytes)\n"
    "#define TN_SIZED_ARRAY_(name, pointer) (void)0\n"
    "#endif\n";

/* The last form lets a source build for a backend of Tenon 1.0, where the kernel is never run. */
static const char grid_macro[] =
    "#if !defined TN_DYNAMIC_SHARED && (defined __CUDACC__ || defined __HIP__)\n"
    "#define TN_DYNAMIC_SHARED(name) extern __shared__ __attribute__((aligned(16))) uint8_t "
    "name[]\n"
    "#elif !defined TN_DYNAMIC_SHARED\n"
    "#define TN_DYNAMIC_SHARED(name) TN_LOCAL uint8_t *const name = 0\n"
    "#endif\n";

/* The rewrite of one kernel. */
typedef struct placer {
    const rewriting *work;
    const symbol *kernel;
    text *parameters, *prologue;
    unsigned count;     /* of the arrays so far */
    const char *offset; /* of the next, as an expression */
} placer;

#define FORMAT(self, ...) workspace_format((self)->work->source->space, __VA_ARGS__)

static bool is_chosen(const node *it)
{
    return it->kind == NODE_DECLARATOR && it->symbol->is_shared && it->value > 0;
}

static bool is_constant(const node *declarator)
{
    return declarator->symbol->type.length > 0;
}

/* ---- Declarations ---- */

static void erase_alignments(const unit *source, token *first, const token *end)
{
    for (token *it = first; it != end; it = it->next) {
        if (it->code == CODE_ALIGNAS || it->code == CODE_ATTRIBUTE)
            edit_erase(source, it, it->next->partner);
    }
}

/* Gives each declarator a declaration of its own, which is a typedef if it is chosen. */
static void split_declaration(const unit *source, const node *declaration)
{
    token *const first = declaration->first, *const end = declaration->list->first;
    const char *as_written = edit_spelling(source, first, end->previous);
    erase_alignments(source, first, end);
    for (token *it = first; it != end; it = it->next) {
        if (it->code == CODE_SHARED || it->code == CODE_STATIC)
            edit_erase(source, it, it);
    }
    const char *as_type =
        workspace_format(source->space, "typedef %s", edit_spelling(source, first, end->previous));
    if (is_chosen(declaration->list)) {
        edit_prefix(source, first, "typedef ");
    } else {
        edit_erase(source, first, end->previous);
        edit_respell(source, first, workspace_format(source->space, "%s ", as_written));
    }
    for (const node *it = declaration->list->next; it; it = it->next)
        edit_respell(
            source, it->first->previous,
            workspace_format(source->space, "; %s ", is_chosen(it) ? as_type : as_written));
}

/* ---- One array ---- */

/* Declares the array's hidden parameter and its place, and gives its address. */
static const char *make_room(placer *self, const node *declarator)
{
    const symbol *array = declarator->symbol;
    const unsigned number = self->count++;
    const char *bytes = FORMAT(self, SHARED_PARAMETER_PREFIX "%u_", number);
    text_add(self->parameters, ", uint32_t %s", bytes);
    if (!self->work->has_grid) {
        const size_t index = self->kernel->parameter_count + self->kernel->has_messages + number;
        const char *name = FORMAT(self, "tn_sized_%zu_%s", index, array->name->text);
        text_add(self->prologue, " TN_SIZED_ROOM_(%s, %s);", name, bytes);
        return name;
    }
    const char *offset = FORMAT(self, "tn_offset_%u_", number);
    text_add(self->prologue, " const uint32_t %s = %s; (void)%s, (void)%s;", offset, self->offset,
             offset, bytes);
    if (is_constant(declarator))
        bytes = FORMAT(self, "%" PRId64 "U", declarator->value * array->type.length);
    self->offset = FORMAT(self, "%s + ((%s + %u) & ~%uU)", offset, bytes, SHARED_ALIGNMENT - 1,
                          SHARED_ALIGNMENT - 1);
    return FORMAT(self, "(TN_LOCAL void *)((TN_LOCAL uint8_t *)" SHARED_MEMORY " + %s)", offset);
}

static void place(placer *self, const node *declarator)
{
    const unit *source = self->work->source;
    symbol *array = declarator->symbol;
    const char *whole = FORMAT(self, "tn_array_%u_", self->count);
    const char *pointer = FORMAT(self, "tn_pointer_%u_", self->count);
    const char *address = make_room(self, declarator);

    token *open = declarator->at->next, *after = declarator->last->next;
    edit_respell(source, declarator->at, whole);
    if (!is_constant(declarator)) {
        /* The extent is no longer evaluated, and still uses the names in it. */
        edit_suffix(source, open, "sizeof(");
        edit_prefix(source, open->partner, ")");
    }
    erase_alignments(source, declarator->first, after);
    if (!self->work->has_grid)
        edit_prefix(source, after, FORMAT(self, "; TN_SIZED_ARRAY_(%s, %s)", address, pointer));
    edit_prefix(source, after,
                FORMAT(self,
                       "; typedef TN_TYPE_OF(*(TN_LOCAL %s *)0) %s; "
                       "TN_STATIC_ASSERT((sizeof *(%s)0 == %" PRId64 ") & (__alignof__(%s) <= %u), "
                       "\"the elements of %s must have no attributes that change their layout\")",
                       whole, pointer, pointer, declarator->value, whole, SHARED_ALIGNMENT,
                       array->name->text));
    array->new_name =
        word_of_string(source->space, is_constant(declarator)
                                          ? FORMAT(self, "(*(TN_LOCAL %s *)%s)", whole, address)
                                          : FORMAT(self, "((%s)%s)", pointer, address));
}

/* ---- One kernel ---- */

static void respell_uses(const symbol *kernel)
{
    for (token *it = kernel->body->first; it != kernel->body->last; it = it->next) {
        const symbol *named = it->code == CODE_NAME ? it->symbol : NULL;
        if (named && named->is_shared && named->new_name && named->at != it)
            it->word = named->new_name;
    }
}

static void rewrite_kernel(const rewriting *work, const symbol *kernel)
{
    const unit *source = work->source;
    node *const *const first = source->nodes + kernel->first_node;
    node *const *const end = source->nodes + kernel->end_node;
    const node *split = NULL;
    for (node *const *it = first; it < end; ++it) {
        if (is_chosen(*it) && (*it)->symbol->declaration != split)
            split_declaration(source, split = (*it)->symbol->declaration);
    }
    if (!split)
        return;
    placer self = {work, kernel, workspace_text(source->space), workspace_text(source->space),
                   0,    "0"};
    if (!work->has_grid) {
        text_add(work->support, "%s", stack_macros);
    } else if (work->language != LANGUAGE_OPENCL_C) {
        text_add(work->support, "%s", grid_macro);
        text_add(self.prologue, " TN_DYNAMIC_SHARED(" SHARED_MEMORY ");");
    }
    for (int constant = 1; constant >= 0; --constant) {
        for (node *const *it = first; it < end; ++it) {
            if (is_chosen(*it) && is_constant(*it) == constant)
                place(&self, *it);
        }
    }
    respell_uses(kernel);
    /* The name, a comma, and the parameters. */
    edit_prefix(source, kernel->at->next->next->partner, text_string(self.parameters));
    edit_suffix(source, kernel->body->first, text_string(self.prologue));
}

void rewrite_shared(const rewriting *work)
{
    for (size_t i = 0; i < work->source->definition_count; ++i) {
        if (work->source->definitions[i]->kind == SYMBOL_KERNEL)
            rewrite_kernel(work, work->source->definitions[i]);
    }
}
