#include "lang/cooperation/steps.h"

#include "lang/cooperation/splice.h"
#include "lang/extents/control.h"
#include "lang/rewrite/edit.h"

#include <inttypes.h>
#include <string.h>

enum {
    MAX_GROUP_SIZE = 1024,
    MAX_RESIDENT_GROUPS = 32,
    EVALUATION_BUDGET = 200000
};

/* ---- The declared size ---- */

void require_group_size(const lowering *self, const token *at, const char *what)
{
    if (self->function->kind != SYMBOL_KERNEL)
        FAIL_AT(self, at, "%s stands in the kernel itself, and not in a helper", what);
    if (self->group_size == 0)
        FAIL_AT(self, at,
                "%s needs the size of the group\n  begin the kernel with TN_GROUP_SIZE(size);",
                what);
}

/* The statement TN_GROUP_SIZE(size), if it stands where it should. */
static const node *find_declaration(const symbol *kernel)
{
    for (const node *it = kernel->kind == SYMBOL_KERNEL ? kernel->body->list : NULL; it;
         it = it->next) {
        if (node_calls(it, BUILTIN_GROUP_SIZE) && !it->is_parenthesised)
            return it;
        if (it->kind != NODE_DECLARATION &&
            !(it->kind == NODE_CALL && word_is_among(it->at->word, "TN_REQUIRE tn_await_inputs")))
            break;
    }
    return NULL;
}

static uint32_t read_size(const lowering *self, const node *declaration)
{
    const node *size = declaration->list;
    const node *resident = size ? size->next : NULL;
    if (resident && (resident->next || !resident->is_constant || resident->value < 1 ||
                     resident->value > MAX_RESIDENT_GROUPS))
        FAIL_AT(self, declaration->at,
                "after the size, TN_GROUP_SIZE takes only how many groups should be resident: a "
                "constant from 1 to %d",
                MAX_RESIDENT_GROUPS);
    if (!size || !size->is_constant || size->value < 1 || size->value > MAX_GROUP_SIZE)
        FAIL_AT(self, declaration->at, "TN_GROUP_SIZE takes one integer constant, from 1 to %d",
                MAX_GROUP_SIZE);
    return (uint32_t)size->value;
}

/* It becomes a declaration, so that a TN_REQUIRE may still follow. The size stays spelt as it was,
 * in case that is the only use of a constant. tn_item gives a collective's operand a type. */
static void lower_declaration(const lowering *self, const node *declaration, uint64_t value_bytes)
{
    const unit *source = self->source;
    const node *resident = declaration->list->next;
    if (value_bytes > 0 && self->target.has_grid && !self->target.has_shuffles)
        splice_after(source, statement_end(declaration),
                     "TN_SHARED uint64_t tn_group_space[%" PRIu64 "] __attribute__((aligned(16)));",
                     (value_bytes * self->group_size + 7) / 8);
    splice_after(source, declaration->last, "}");
    splice_before(
        source, declaration->first,
        "enum { tn_item, tn_group_size = %u, tn_resident_groups = %d, tn_as_written = sizeof",
        self->group_size, resident ? (int)resident->value : 0);
    if (resident)
        splice_rename(source, resident->first->previous, "+");
    splice_remove(declaration->left->first, declaration->left->last);
}

/* ---- The steps ---- */

static void check_places(const lowering *self, const node *declaration)
{
    for (size_t i = self->function->first_node; i < self->function->end_node; ++i) {
        const node *it = self->source->nodes[i];
        if (node_calls(it, BUILTIN_GROUP_SIZE) && it != declaration)
            FAIL_AT(self, it->at,
                    "TN_GROUP_SIZE stands once, at the top of a kernel, with only declarations and "
                    "TN_REQUIRE before it");
        if (!is_lanes_loop(it))
            continue;
        require_group_size(self, it->at, "TN_LANES");
        if (!is_inside(it, CODE_TN_ITEMS))
            FAIL_AT(self, it->at, "TN_LANES belongs in an item loop");
    }
}

static void lower_function(lowering *self)
{
    node *const *const first = self->source->nodes + self->function->first_node;
    node *const *const end = self->source->nodes + self->function->end_node;
    const node *declaration = find_declaration(self->function);
    self->group_size = declaration ? read_size(self, declaration) : 0;
    check_places(self, declaration);
    per_item_find(self);
    const uint64_t value_bytes = collectives_check(self);
    if (!declaration)
        return;
    for (node *const *it = first; it < end; ++it) {
        if ((*it)->kind == NODE_DECLARATOR && (*it)->symbol->kind == SYMBOL_VARIABLE &&
            !(*it)->symbol->is_per_item && !is_inside(*it, CODE_TN_ITEMS))
            symbolic_declare(&self->values, *it);
    }
    per_item_lower(self);
    for (node *const *it = first; it < end; ++it) {
        if ((*it)->kind == NODE_PARALLEL && (*it)->sign == CODE_TN_ITEMS)
            lanes_lower(self, *it);
    }
    lower_declaration(self, declaration, value_bytes);
}

static bool uses_cooperation(const unit *source)
{
    for (const token *it = source->tokens.first; it; it = it->next) {
        const builtin *named = it->code == CODE_NAME && !it->symbol ? it->word->builtin : NULL;
        if ((named && (named->kind == BUILTIN_GROUP_SIZE || named->kind == BUILTIN_COLLECTIVE) &&
             !it->is_member) ||
            (it->code == CODE_AUTOMATIC && token_is(it, "TN_PER_ITEM")) ||
            (it->code == CODE_FOR && token_is(it->next->next->next, "tn_lanes_")))
            return true;
    }
    return false;
}

bool cooperation_lower(const unit *source, cooperation_target target)
{
    if (!uses_cooperation(source))
        return false;
    binding *bindings = workspace_allocate(source->space, SYMBOLIC_MAX_BINDINGS * sizeof *bindings);
    control_begin(source);
    for (size_t i = 0; i < source->definition_count; ++i) {
        const symbol *it = source->definitions[i];
        lowering self = {source, target, it,
                         .values = {.space = source->space,
                                    .kernel = it,
                                    .bindings = bindings,
                                    .budget = EVALUATION_BUDGET}};
        if (it->body)
            lower_function(&self);
    }
    control_end(source);
    for (const token *it = source->tokens.first; it; it = it->next) {
        if (token_is(it, "TN_PER_ITEM"))
            workspace_fail(source->space, token_location(it),
                           "TN_PER_ITEM begins the declaration of a variable, in TN_GROUPS");
    }
    return true;
}

/* ---- The second parse ---- */

void cooperation_find_sizes(const unit *source)
{
    for (const token *it = source->tokens.first; it; it = it->next) {
        const symbol *size =
            word_is_among(it->word, "tn_group_size tn_resident_groups") ? it->symbol : NULL;
        if (!size || size->kind != SYMBOL_ENUMERATOR || !size->function)
            continue;
        *(token_is(it, "tn_group_size") ? &size->function->group_size
                                        : &size->function->resident_groups) = (uint32_t)size->value;
        /* Lanes wait for each other in a macro, which calls_analyse does not see into. */
        size->function->has_barrier = true;
    }
}

const char *cooperation_spell_bounds(const unit *source, const symbol *kernel)
{
    return kernel->resident_groups > 0
               ? workspace_format(source->space, "TN_RESIDENT(%u, %u)", kernel->group_size,
                                  kernel->resident_groups)
               : workspace_format(source->space, "%u", kernel->group_size);
}

/* The record is made apart from the head, since only the record lists the size. */
static void rewrite_head(const unit *source, const symbol *kernel)
{
    token *keyword = kernel->declaration->at, *open = keyword->next;
    const token *list_end = open->partner->previous, *list_start = list_end->partner;
    const bool is_empty = kernel->parameter_count == 0 && !kernel->has_messages;
    const char *list = edit_spelling(source, list_start, list_end);
    edit_respell(source, keyword,
                 workspace_format(source->space,
                                  "TN_RECORD(kernel, %s, %.*s%s tn_group_size %u)) TN_SIZED_HEAD",
                                  kernel->name->text, is_empty ? 1 : (int)strlen(list) - 1, list,
                                  is_empty ? "" : ",", kernel->group_size));
    edit_suffix(source, open->next->next,
                workspace_format(source->space, " %s,", cooperation_spell_bounds(source, kernel)));
    edit_suffix(source, kernel->body->first,
                workspace_format(source->space, " TN_ASSUME_SIZE_(%u);", kernel->group_size));
}

void cooperation_rewrite(const rewriting *work)
{
    const unit *source = work->source;
    bool is_used = false;
    for (size_t i = 0; i < source->definition_count; ++i) {
        const symbol *it = source->definitions[i];
        is_used |= it->group_size > 0;
        if (it->group_size > 0 && work->has_grid)
            rewrite_head(source, it);
    }
    if (is_used)
        edit_prefix(source, source->tokens.first, "#define TN_WITH_COOPERATION_\n");
}
