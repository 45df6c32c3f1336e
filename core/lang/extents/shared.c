#include "lang/extents/shared.h"

#include "lang/extents/control.h"
#include "lang/extents/needs.h"
#include "lang/signature/shared.h"

enum {
    STATIC_LIMIT_BYTES = 48 << 10,
    WARPS_OF_A_GROUP = 32,
    BUDGET_OF_A_KERNEL = 200000
};

static bool is_shared_variable(const node *it)
{
    return it->kind == NODE_DECLARATOR && it->symbol->is_shared && !it->is_dead;
}

/* ---- Static shared memory ---- */

typedef struct static_use {
    uint64_t own_bytes, dialects_bytes;
} static_use;

/* A reduction keeps a value for each warp, and a flag. A collective keeps two for each, at most. */
static uint64_t dialects_bytes(const node *it)
{
    if (node_calls(it, BUILTIN_COLLECTIVE))
        return (2ULL * WARPS_OF_A_GROUP + 1) * type_bytes(it->type);
    const bool reduces = it->kind == NODE_REDUCE || node_calls(it, BUILTIN_REDUCE);
    return reduces && it->list && it->list->next
               ? (WARPS_OF_A_GROUP + 1ULL) * type_bytes(it->list->next->type)
               : 0;
}

/* A compiler drops an array that is never mentioned. */
static static_use static_use_of(const unit *source, const symbol *kernel)
{
    static_use use = {0};
    for (size_t i = kernel->first_node; i < kernel->end_node; ++i) {
        const node *it = source->nodes[i];
        if (is_shared_variable(it) && it->symbol->last_use > i)
            use.own_bytes += type_bytes(it->symbol->type);
        use.dialects_bytes += dialects_bytes(it);
    }
    return use;
}

static bool passes_limit(static_use use)
{
    return use.own_bytes + use.dialects_bytes > STATIC_LIMIT_BYTES;
}

bool shared_passes_static_limit(const unit *source)
{
    for (size_t i = 0; i < source->definition_count; ++i) {
        const symbol *it = source->definitions[i];
        if (it->kind == SYMBOL_KERNEL && passes_limit(static_use_of(source, it)))
            return true;
    }
    return false;
}

/* ---- Declarations ---- */

/* Whether it is _Alignas(N) or __attribute__((aligned(N))), for an N that dynamic memory has. */
static bool is_usual_alignment(const token *keyword)
{
    const token *open = keyword->next;
    if (keyword->code == CODE_ATTRIBUTE) {
        const token *name = open->next->code == '(' ? open->next->next : NULL;
        if (!name || !word_is_among(name->word, "aligned __aligned__") || name->next->code != '(' ||
            name->next->partner->next->code != ')')
            return false;
        open = name->next;
    }
    return open->code == '(' && open->next->next == open->partner &&
           word_is_among(open->next->word, "1 2 4 8 16");
}

/* Why the array cannot lie in dynamic shared memory, or null. */
static const char *find_obstacle(const node *declarator)
{
    const symbol *array = declarator->symbol;
    const node *declaration = array->declaration;
    if (declaration->kind != NODE_DECLARATION || declaration->is_nested || array->is_vendors ||
        array->is_extern)
        return "declare it as TN_SHARED type name[extent], in a statement of its own";
    if (array->type.kind != TYPE_ARRAY || declarator->at->next->code != '[' ||
        type_element(array->type).kind == TYPE_POINTER || type_bytes(*array->type.target) == 0)
        return "its elements must be numbers, or structs and arrays of those, with extents that "
               "are plain constants";
    for (const token *it = declaration->first; it != declaration->last; it = it->next) {
        if ((it->code == CODE_ALIGNAS || it->code == CODE_ATTRIBUTE) && !is_usual_alignment(it))
            return "it is aligned to 16 bytes, and takes no other attribute";
        if (it->code == '{' && declaration->list->next)
            return "declare its struct in a statement of its own";
    }
    return NULL;
}

/* ---- One kernel ---- */

typedef struct chooser {
    const unit *source;
    evaluator values;
    text *lines;
} chooser;

static void choose(chooser *self, node *declarator, const char *rows)
{
    workspace *space = self->source->space;
    const symbol *array = declarator->symbol;
    const uint32_t row_bytes = (uint32_t)type_bytes(*array->type.target);
    declarator->value = row_bytes;
    if (!requirement_write_as(
            &self->values, "shared",
            workspace_format(space, "%s %u %s", array->name->text, row_bytes, rows), declarator->at,
            self->lines))
        workspace_fail(space, token_location(declarator->at),
                       "the extent of \"%s\" is too long to be worked out at the launch",
                       array->name->text);
}

/* The earlier ones stay static as long as they fit, where a compiler can tell them apart. */
static void choose_constant_arrays(chooser *self, const symbol *kernel)
{
    const static_use use = static_use_of(self->source, kernel);
    uint64_t taken = use.dialects_bytes;
    for (size_t i = kernel->first_node; i < kernel->end_node && passes_limit(use); ++i) {
        node *it = self->source->nodes[i];
        const uint64_t bytes = is_shared_variable(it) ? type_bytes(it->symbol->type) : 0;
        if (bytes == 0 || it->symbol->last_use <= i)
            continue;
        /* The last kilobyte is for the scalars that follow. */
        if (taken + bytes > STATIC_LIMIT_BYTES - 1024 && !find_obstacle(it))
            choose(self, it, workspace_format(self->source->space, "%u", it->symbol->type.length));
        else
            taken += shared_round_up(bytes);
    }
}

static const char *spell_extent(chooser *self, const node *declarator, const node *extent)
{
    evaluator *values = &self->values;
    values->obstacle = NULL;
    values->is_declaring = true;
    const symbolic value = symbolic_of(values, extent);
    values->is_declaring = false;
    if (value.kind == SYMBOLIC_INTEGER)
        return polynomial_spell(values->space, &value.number);
    const bool is_here = values->obstacle && values->obstacle->function == values->kernel;
    const node *obstacle = is_here ? values->obstacle : extent;
    tokens_spell(values->space->scratch, obstacle->first, obstacle->last->next, false);
    const char *spelt = workspace_keep(values->space, values->space->scratch);
    REFUSE_SOURCE(
        values->space, declarator->at,
        "the extent of the TN_SHARED array \"%s\" needs \"%s\", which is not known before "
        "the launch\n  it takes constants, and integer parameters, members and variables "
        "that never change, with arithmetic, ?:, tn_min and tn_max",
        declarator->symbol->name->text, span_show(span_of(spelt)).string);
}

static void choose_sized_array(chooser *self, node *declarator, const node *extent)
{
    const char *obstacle = find_obstacle(declarator);
    if (obstacle)
        REFUSE_SOURCE(self->source->space, declarator->at,
                      "the TN_SHARED array \"%s\" cannot be sized at the launch\n  %s",
                      declarator->symbol->name->text, obstacle);
    choose(self, declarator, spell_extent(self, declarator, extent));
    declarator->symbol->is_marked = true;
}

/* To a compiler, such an array is a pointer. */
static void check_use(const unit *source, const node *it)
{
    const bool takes_whole = it->kind == NODE_SIZEOF || (it->kind == NODE_UNARY && it->sign == '&');
    const symbol *array =
        takes_whole && it->left && it->left->kind == NODE_NAME ? it->left->symbol : NULL;
    if (array && array->is_shared && array->is_marked)
        REFUSE_SOURCE(source->space, it->at,
                      "\"%s\" is sized at the launch, so %s cannot take the whole of it\n  use %s",
                      array->name->text, it->at->word->text,
                      it->kind == NODE_SIZEOF ? "its extent, and the size of an element"
                                              : "its name, or the address of an element");
}

/* Without a grid, code that is for that backend alone has C's own arrays of variable length. */
static void choose_sized_arrays(chooser *self, const symbol *kernel, bool has_grid)
{
    const node *note = NULL;
    for (size_t i = kernel->first_node; i < kernel->end_node; ++i) {
        node *it = self->source->nodes[i];
        if (it->kind == NODE_EXCLUDED && it->sign == EXCLUDED_VARIABLE_LENGTH)
            note = has_grid || !it->at->is_specific ? it : NULL;
        else if (is_shared_variable(it) && note && note->at == it->at->next)
            choose_sized_array(self, it, note->left);
        else if (it->kind == NODE_DECLARATOR && it->symbol->kind == SYMBOL_VARIABLE)
            symbolic_declare(&self->values, it);
        else
            check_use(self->source, it);
    }
}

static bool has_variable_length(const unit *source, const symbol *kernel)
{
    for (size_t i = kernel->first_node; i < kernel->end_node; ++i) {
        const node *it = source->nodes[i];
        if (it->kind == NODE_EXCLUDED && it->sign == EXCLUDED_VARIABLE_LENGTH)
            return true;
    }
    return false;
}

void shared_choose(const unit *source, bool has_grid, bool has_static_limit, text *lines)
{
    binding *bindings = workspace_allocate(source->space, SYMBOLIC_MAX_BINDINGS * sizeof *bindings);
    control_begin(source);
    for (size_t i = 0; i < source->definition_count; ++i) {
        const symbol *kernel = source->definitions[i];
        if (kernel->kind != SYMBOL_KERNEL || !token_is(kernel->declaration->at, "TN_KERNEL"))
            continue;
        chooser self = {source,
                        {.space = source->space,
                         .kernel = kernel,
                         .bindings = bindings,
                         .budget = BUDGET_OF_A_KERNEL},
                        lines};
        if (has_static_limit)
            choose_constant_arrays(&self, kernel);
        if (has_variable_length(source, kernel))
            choose_sized_arrays(&self, kernel, has_grid);
    }
    control_end(source);
}
