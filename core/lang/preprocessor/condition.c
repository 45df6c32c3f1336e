#include "lang/preprocessor/condition.h"

#include "lang/library/builtin.h"
#include "lang/preprocessor/expand.h"
#include "lang/preprocessor/expression.h"
#include "lang/preprocessor/handover.h"
#include "lang/preprocessor/input.h"
#include "lang/preprocessor/macro.h"

typedef struct condition_work {
    preprocessor *self;
    const token *directive;
    token_list settled;  /* with each name replaced whose value is known */
    bool has_open_names; /* some are left, which only the vendor knows */
    bool holds;
} condition_work;

static void add_text(condition_work *work, const char *spelling)
{
    workspace *space = work->self->space;
    const token_list read = tokens_read(space, spelling, token_location(work->directive));
    for (const token *it = read.first; it; it = it->next)
        tokens_add(space, &work->settled, it);
}

static bool is_known(const preprocessor *self, const word *name)
{
    return !self->handover || self->is_guessing || name->source_decides;
}

/* The constants of the standard headers, and bool, are macros in every source. */
static const builtin *standard_macro(const preprocessor *self, word *name)
{
    const builtin *found = self->handover && !name->source_decides ? builtin_of(name) : NULL;
    return found && (found->kind == BUILTIN_CONSTANT || word_is(name, "bool")) ? found : NULL;
}

/* Both take the operator, and give the last token of its operand. */
static const token *settle_defined(condition_work *work, const token *it)
{
    const preprocessor *self = work->self;
    const bool is_bracketed = token_has(it->next, '(');
    const token *name = is_bracketed ? it->next->next : it->next;
    if (!token_is_identifier(name) || (is_bracketed && !token_has(name->next, ')')))
        workspace_fail(self->space, token_location(work->directive),
                       "\"defined\" takes the name of a macro");
    if (macro_find(self, name) || standard_macro(self, name->word) ||
        word_is_among(name->word, "__FILE__ __LINE__ __COUNTER__ __has_include")) {
        add_text(work, "1");
    } else if (is_known(self, name->word)) {
        add_text(work, "0");
    } else {
        add_text(work, workspace_format(self->space, "defined %s", name->word->text));
        work->has_open_names = true;
    }
    return is_bracketed ? name->next : name;
}

static const token *settle_has_include(condition_work *work, const token *it)
{
    preprocessor *self = work->self;
    const token *close = it->next;
    while (close && close->code != ')')
        close = close->next;
    if (!close || !token_has(it->next, '('))
        workspace_fail(self->space, token_location(work->directive),
                       "__has_include takes a header's name in parentheses");
    const bool exists = input_can_include(self, it->next->next, close);
    if (exists || is_known(self, it->word)) {
        add_text(work, exists ? "1" : "0");
        return close;
    }
    for (; it != close->next; it = it->next)
        tokens_add(self->space, &work->settled, it);
    work->has_open_names = true;
    return close;
}

static void settle(condition_work *work, const token *first)
{
    preprocessor *self = work->self;
    work->settled = (token_list){0};
    work->has_open_names = false;
    for (const token *it = expand_list(self, first, true); it; it = it->next) {
        if (!token_is_identifier(it)) {
            tokens_add(self->space, &work->settled, it);
        } else if (token_is(it, "defined")) {
            it = settle_defined(work, it);
        } else if (token_is(it, "__has_include")) {
            it = settle_has_include(work, it);
        } else if (standard_macro(self, it->word)) {
            add_text(work, it->word->builtin->detail);
        } else if (is_known(self, it->word)) {
            add_text(work, "0");
        } else {
            tokens_add(self->space, &work->settled, it);
            work->has_open_names = true;
        }
    }
}

static void evaluate_with_dialect(workspace *space, void *context)
{
    condition_work *work = context;
    settle(work, work->settled.first);
    work->holds = expression_is_true(space, work->settled.first, token_location(work->directive));
}

/* The dialect's macros count, and any other name is taken to be undefined. What cannot be evaluated
 * so, such as a call of __has_builtin, is taken to be false. */
static bool guess(condition_work work)
{
    preprocessor *self = work.self;
    const size_t depth = self->depth;
    self->is_guessing = true;
    const bool holds = workspace_try(self->space, evaluate_with_dialect, &work) && work.holds;
    self->is_guessing = false;
    self->depth = depth;
    return holds;
}

bool condition_holds(preprocessor *self, const token *directive, const token *first)
{
    condition_work work = {.self = self, .directive = directive};
    settle(&work, first);
    if (!work.has_open_names)
        return expression_is_true(self->space, work.settled.first, token_location(directive));
    if (self->input && self->input->kind != INPUT_SOURCE)
        return guess(work);
    tokens_spell(self->space->scratch, work.settled.first, NULL, false);
    const char *question = workspace_keep(self->space, self->space->scratch);
    return handover_ask(self, directive, question, guess(work));
}
