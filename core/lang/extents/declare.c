/* TN_REQUIRE(tn_count(buffer) >= count), and TN_REQUIRE(condition). */
#include "lang/extents/needs.h"
#include "lang/extents/steps.h"

static bool is_call_of(const node *it, const char *name)
{
    return it->kind == NODE_CALL && it->left->kind == NODE_NAME && !it->left->symbol &&
           token_is(it->at, name);
}

static _Noreturn void refuse_obstacle(const evaluator *self, const node *call, const node *it)
{
    tokens_spell(self->space->scratch, it->first, it->last->next, false);
    const char *spelt = workspace_keep(self->space, self->space->scratch);
    workspace_fail(
        self->space, token_location(call->at),
        "TN_REQUIRE cannot evaluate \"%s\" before a launch\n  %s", span_show(span_of(spelt)).string,
        is_call_of(it, "tn_count")
            ? "a buffer's count is required as TN_REQUIRE(tn_count(buffer) >= count), one at a time"
            : "it takes integer parameters and their members, constants, and variables made of "
              "those that never change, with arithmetic, comparisons, ?:, tn_min and tn_max");
}

static const char *spell_formula(evaluator *self, const node *call, const node *expression)
{
    self->obstacle = NULL;
    const symbolic value = symbolic_of(self, expression);
    if (value.kind == SYMBOLIC_INTEGER)
        return polynomial_spell(self->space, &value.number);
    /* What stands in a helper would mean little at this line. */
    const bool is_here = self->obstacle && self->obstacle->function == self->kernel;
    refuse_obstacle(self, call, is_here ? self->obstacle : expression);
}

static const char *without_parentheses(const evaluator *self, const char *formula)
{
    span rest = span_of(formula), inside;
    return token_take_list(&rest, &inside) && rest.length == 0
               ? workspace_format(self->space, "%.*s", SPAN_ARGS(inside))
               : formula;
}

static const symbol *counted_buffer(const evaluator *self, const node *count)
{
    const node *named = count->list;
    const symbol *buffer = named && !named->next && named->kind == NODE_NAME ? named->symbol : NULL;
    if (!buffer || !buffer->is_parameter || buffer->type.kind != TYPE_POINTER)
        workspace_fail(self->space, token_location(count->at),
                       "tn_count takes the name of one of the kernel's buffer parameters");
    return buffer;
}

static void respell(const evaluator *self, token *it, const char *spelling)
{
    it->word = word_of_string(self->space, spelling);
    it->code = CODE_STRAY;
}

/* It becomes the operand of a sizeof, which has no code and needs no header of Tenon's, and still
 * uses the names in it. */
static void read_requirement(evaluator *self, const node *call, text *lines)
{
    const node *asked = call->list;
    if (!asked || asked->next)
        workspace_fail(self->space, token_location(call->at),
                       "TN_REQUIRE takes one condition, such as tn_count(u) >= nx * ny");
    const char *condition = NULL;
    if (asked->kind == NODE_BINARY && asked->sign == CODE_AT_LEAST &&
        is_call_of(asked->left, "tn_count")) {
        const symbol *buffer = counted_buffer(self, asked->left);
        condition = workspace_format(self->space, "tn_count(%s) >= %s", buffer->name->text,
                                     spell_formula(self, call, asked->right));
        respell(self, asked->left->at, "(void)");
        respell(self, asked->at, ",");
    } else {
        condition = without_parentheses(self, spell_formula(self, call, asked));
    }
    if (!requirement_write(self, condition, call->at, lines))
        workspace_fail(self->space, token_location(call->at),
                       "this condition is too long for TN_REQUIRE");
    respell(self, call->at, "(void)sizeof");
}

void read_declared(evaluator *self, text *lines)
{
    for (const node *it = self->kernel->body->list; it; it = it->next) {
        self->is_declaring = self->is_at_top = is_call_of(it, "TN_REQUIRE");
        if (self->is_declaring)
            read_requirement(self, it, lines);
        else if (it->kind != NODE_DECLARATION && !is_call_of(it, "tn_await_inputs"))
            return;
        for (const node *each = it->kind == NODE_DECLARATION ? it->list : NULL; each;
             each = each->next)
            symbolic_declare(self, each);
    }
}

void refuse_misplaced(const unit *source)
{
    for (size_t i = source->node_count; i-- > 0;) {
        const node *it = source->nodes[i];
        if (is_call_of(it, "TN_REQUIRE"))
            workspace_fail(
                source->space, token_location(it->at),
                "TN_REQUIRE stands at the top of a kernel, with only declarations before "
                "it\n  it is checked before the launch; to check as the kernel runs, use "
                "tn_assert");
        if (is_call_of(it, "tn_count"))
            workspace_fail(
                source->space, token_location(it->at),
                "tn_count stands only in TN_REQUIRE(tn_count(buffer) >= count)\n"
                "  a running kernel does not know its buffers' counts: pass a parameter");
    }
}
