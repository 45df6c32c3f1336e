#include "lang/simd/guard.h"

#include "lang/rewrite/edit.h"
#include "lang/simd/search.h"

/* An expression's degree as a polynomial of the index. */
enum {
    UNIFORM,
    AFFINE,
    OTHER
};

enum {
    MAX_STEPS = 256,
    MAX_DECLARATIONS = 16
};

typedef struct judge {
    const unit *source;
    const survey *visit;
    int steps_left;
    unsigned joint; /* of the terms: && if they let a visit pass, and || if they end it */
    const char *formulas, *cuts;
} judge;

static int larger(int a, int b)
{
    return a > b ? a : b;
}

static int degree_of(judge *self, const node *it);

static int degree_of_variable(judge *self, const symbol *variable)
{
    const variable_use *use = survey_variable(self->visit, variable);
    if (variable == self->visit->loop->left->symbol)
        return AFFINE;
    if (!use || use->is_changed || variable->is_shared)
        return OTHER;
    if (!use->is_local)
        return UNIFORM;
    const node *declarator = variable->declaration->list;
    while (declarator && declarator->symbol != variable)
        declarator = declarator->next;
    return declarator && declarator->left ? degree_of(self, declarator->left) : OTHER;
}

static int degree_of_parts(judge *self, const node *it)
{
    const node *const parts[] = {it->kind == NODE_CALL ? NULL : it->left, it->right, it->condition};
    int degree = UNIFORM;
    for (size_t i = 0; i < sizeof parts / sizeof *parts; ++i)
        degree = parts[i] ? larger(degree, degree_of(self, parts[i])) : degree;
    for (const node *each = it->list; each; each = each->next)
        degree = larger(degree, degree_of(self, each));
    return degree;
}

static int degree_of(judge *self, const node *it)
{
    if (it->is_constant && !it->varies)
        return UNIFORM;
    if (--self->steps_left < 0)
        return OTHER;
    const bool is_pure = it->kind == NODE_BINARY || it->kind == NODE_CAST ||
                         it->kind == NODE_CHOICE || it->kind == NODE_LITERAL ||
                         (it->kind == NODE_MEMBER && it->sign == '.') ||
                         (it->kind == NODE_UNARY && it->sign != '*' && it->sign != '&') ||
                         node_calls(it, BUILTIN_GENERIC);
    int degree = OTHER;
    if (it->kind == NODE_NAME && it->symbol)
        degree = degree_of_variable(self, it->symbol);
    else if (it->kind == NODE_BINARY && it->sign == '*')
        degree = degree_of(self, it->left) + degree_of(self, it->right);
    else if (it->kind == NODE_BINARY && (it->sign == '+' || it->sign == '-'))
        degree = degree_of_parts(self, it);
    else if (is_pure && degree_of_parts(self, it) == UNIFORM)
        degree = UNIFORM;
    /* In any other type, it could wrap round. */
    return degree == UNIFORM || (degree == AFFINE && it->type.kind == TYPE_LONG) ? degree : OTHER;
}

static void add_cut(judge *self, const char *test)
{
    self->cuts = workspace_format(self->source->space, "%sTN_CUT_RUN_(%s, %s(%s), %s) ", self->cuts,
                                  self->visit->loop->left->at->word->text,
                                  self->joint == CODE_OR ? "!" : "", test, self->formulas);
}

static const char *compared(const judge *self, const node *test, const char *sign)
{
    return workspace_format(self->source->space, "(%s) %s (%s)",
                            edit_spelling(self->source, test->left->first, test->left->last), sign,
                            edit_spelling(self->source, test->right->first, test->right->last));
}

/* Adds a cut for each term. False if the answer of one may change twice along a row. */
static bool add_cuts(judge *self, const node *test)
{
    const unsigned sign = test->kind == NODE_BINARY ? test->sign : 0;
    if (--self->steps_left < 0)
        return false;
    if (sign == self->joint)
        return add_cuts(self, test->left) && add_cuts(self, test->right);
    const bool orders = sign == '<' || sign == '>' || sign == CODE_AT_MOST || sign == CODE_AT_LEAST;
    const bool picks_one = sign == (self->joint == CODE_AND ? CODE_EQUAL : CODE_UNEQUAL);
    const bool is_affine = (orders || picks_one) &&
                           type_common(test->left->type, test->right->type).kind == TYPE_LONG &&
                           degree_of_parts(self, test) == AFFINE;
    if (!is_affine && degree_of(self, test) != UNIFORM)
        return false;
    if (is_affine && picks_one) {
        add_cut(self, compared(self, test, sign == CODE_EQUAL ? "<=" : ">"));
        add_cut(self, compared(self, test, sign == CODE_EQUAL ? ">=" : "<"));
    } else {
        add_cut(self, edit_spelling(self->source, test->first, test->last));
    }
    return true;
}

static bool only_continues(const node *it)
{
    if (it->kind == NODE_BLOCK && it->list && !it->list->next)
        it = it->list;
    return it->kind == NODE_JUMP && it->sign == CODE_CONTINUE;
}

/* Whether it can be repeated elsewhere, or left out, to no effect. */
static bool declares_formulas(const survey *visit, const node *it)
{
    bool all = it->kind == NODE_DECLARATION && it->list;
    for (const node *each = all ? it->list : NULL; each; each = each->next) {
        const variable_use *use = survey_variable(visit, each->symbol);
        all &= use && use->is_formula && use->value.stride < STRIDE_ANY &&
               type_is_real(each->symbol->type) && !each->symbol->hidden;
    }
    return all;
}

const char *guard_hoist(const unit *source, const survey *visit)
{
    const node *body = visit->loop->body;
    const node *branch = body->kind == NODE_BLOCK ? body->list : body;
    const char *formulas = "";
    for (int i = 0; branch && i < MAX_DECLARATIONS && declares_formulas(visit, branch); ++i) {
        formulas =
            workspace_format(source->space, "%s%s ", formulas, statement_copy(source, branch));
        branch = branch->next;
    }
    if (!branch || branch->kind != NODE_IF || branch->right)
        return "";
    const bool skips = only_continues(branch->left);
    if (!skips && branch != body && branch->next)
        return "";

    /* The first few terms may be such tests, and the rest not. */
    judge self = {source, visit, MAX_STEPS, skips ? CODE_OR : CODE_AND, formulas, ""};
    const node *test = branch->condition;
    for (; !add_cuts(&self, test); test = test->left) {
        if (test->kind != NODE_BINARY || test->sign != self.joint)
            return "";
        self.cuts = "";
    }
    edit_wrap(source, test, "((void)(", skips ? "), 0)" : "), 1)");
    return self.cuts;
}
