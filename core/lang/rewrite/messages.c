/* tn_assert and tn_printf. The names that the added code uses are those of
 * <tenon/kernel/messages.h>.
 *
 * Text is added to a call's own name and punctuation, and never to its arguments, so that a later
 * rewrite of those, or of the expression round the call, still nests rightly. */
#include "lang/rewrite/rewrite.h"

#include "lang/rewrite/edit.h"
#include "lang/rewrite/leave.h"
#include "lang/rules/messages.h"
#include "lang/signature/manifest.h"

#include <inttypes.h>
#include <string.h>

#define BUFFER_PARAMETER "TN_GLOBAL uint32_t *" MESSAGES_PARAMETER
#define HIDDEN_PARAMETERS BUFFER_PARAMETER ", __attribute__((unused)) int tn_role_"

/* ---- The hidden parameters ---- */

/* Adds to the end of the list in the parentheses from `open`, which may be empty or (void). */
static void extend_list(const unit *source, token *open, const char *more)
{
    token *close = open->partner;
    if (open->next->code == CODE_VOID && open->next->next == close)
        edit_respell(source, open->next, "");
    else if (open->next != close)
        more = workspace_format(source->space, ", %s", more);
    edit_prefix(source, close, more);
}

/* The parenthesis that opens the parameters after a name. A kernel's has a comma before it. */
static token *list_after(token *name)
{
    token *it = name->next;
    while (it->code == ')' || it->code == ',')
        it = it->next;
    return it->code == '(' ? it : NULL;
}

static void declare_hidden(const unit *source, token *name, const char *parameters)
{
    token *open = list_after(name);
    if (!open)
        workspace_fail(source->space, token_location(name),
                       "a helper that reaches tn_assert or tn_printf must be declared with its "
                       "list of parameters");
    extend_list(source, open, parameters);
}

static const char *hidden_arguments(const node *call)
{
    if (node_is_visit(call->inside))
        return MESSAGES_PARAMETER ", TN_VISITS_ALONE_";
    if (call->inside)
        return MESSAGES_PARAMETER ", TN_FOR_GROUP_";
    return call->function->kind == SYMBOL_KERNEL ? MESSAGES_PARAMETER ", TN_FOR_LAUNCH_"
                                                 : MESSAGES_PARAMETER ", tn_role_";
}

static token *opening_of(const node *call)
{
    return call->left->last->next;
}

/* ---- The function that stores a message ---- */

/* The text goes as numbers, so that no backend's rules for strings matter. Gives its words. */
static size_t add_text_stores(text *to, const text *bytes)
{
    size_t count = 0;
    for (size_t at = 0; at < bytes->length; at += sizeof(uint64_t)) {
        uint64_t word = 0;
        memcpy(&word, bytes->data + at,
               bytes->length - at < sizeof word ? bytes->length - at : sizeof word);
        text_add(to, " tn_record[%zu] = 0x%" PRIx64 "UL;", count++, word);
    }
    return count;
}

static void add_print_function(text *to, const char *name, const message *it)
{
    const size_t text_words = (it->text->length + sizeof(uint64_t) - 1) / sizeof(uint64_t);
    text_add(to, "TN_FN void %s(", name);
    for (size_t i = 0; i < it->argument_count; ++i)
        text_add(to, "uint64_t tn_%zu, ", i);
    text_add(to, HIDDEN_PARAMETERS ") { TN_BEGIN_PRINT_(%zu);",
             text_words + it->argument_count + 1);
    size_t count = add_text_stores(to, it->text);
    for (size_t i = 0; i < it->argument_count; ++i)
        text_add(to, " tn_record[%zu] = tn_%zu;", count++, i);
    text_add(to, " tn_record[%zu] = %zu; }\n", count, text_words);
}

/* ---- The calls ---- */

static void replace(const unit *source, const node *it, const char *spelling)
{
    edit_erase(source, it->first, it->last);
    edit_respell(source, it->first, spelling);
}

static void rewrite_print(const rewriting *work, const node *call, const char *name)
{
    const unit *source = work->source;
    const message it = message_of_print(source, call);
    add_print_function(work->support, name, &it);
    for (size_t i = 0; i < it.string_count; ++i)
        replace(source, it.strings[i].literal,
                workspace_format(source->space, "%zu", it.strings[i].offset));
    replace(source, call->left, name);
    replace(source, call->list, "");
    size_t i = 0;
    for (const node *given = call->list->next; given; given = given->next, ++i)
        edit_respell(
            source, given->first->previous,
            workspace_format(source->space, "%s%s((", i > 0 ? ")), " : "", it.conversions[i]));
    edit_prefix(
        source, opening_of(call)->partner,
        workspace_format(source->space, "%s%s", i > 0 ? ")), " : "", hidden_arguments(call)));
}

/* It becomes an expression that tells whether the assertion failed. */
static void rewrite_assertion(const rewriting *work, const node *call, const char *name)
{
    const unit *source = work->source;
    const message it = message_of_assertion(source, call);
    text_add(work->support, "TN_FN void %s(" BUFFER_PARAMETER ") { TN_BEGIN_ASSERTION_;", name);
    add_text_stores(work->support, it.text);
    text_add(work->support, " }\n");
    const node *spelling = call->list->next;
    edit_respell(source, spelling->first->previous, "");
    replace(source, spelling,
            workspace_format(source->space, " ? (%s(" MESSAGES_PARAMETER "), 1) : 0", name));
    edit_respell(source, call->at, "(void)");
    edit_suffix(source, opening_of(call), "!");
}

void rewrite_messages(const rewriting *work)
{
    const unit *source = work->source;
    for (size_t i = 0; i < source->node_count; ++i) {
        const node *it = source->nodes[i];
        const bool is_of_helper = it->symbol && it->symbol->has_messages;
        if (it->kind == NODE_DECLARATOR && is_of_helper)
            declare_hidden(source, it->at, HIDDEN_PARAMETERS);
        if (it->kind != NODE_CALL || it->is_dead || !it->function)
            continue;
        if (is_of_helper)
            extend_list(source, opening_of(it), hidden_arguments(it));
        else if (node_calls(it, BUILTIN_PRINT))
            rewrite_print(work, it, workspace_format(source->space, "tn_print_%zu_", i));
        else if (node_calls(it, BUILTIN_ASSERT))
            rewrite_assertion(work, it, workspace_format(source->space, "tn_assertion_%zu_", i));
    }
    for (size_t i = 0; i < source->definition_count; ++i) {
        const symbol *it = source->definitions[i];
        if (it->kind == SYMBOL_KERNEL && it->has_messages)
            declare_hidden(source, it->at, BUFFER_PARAMETER);
        if (it->may_fail && it->body)
            leave_on_failure(work, it);
    }
}
