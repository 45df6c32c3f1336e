#include "lang/rewrite/opencl_c.h"

#include "base/error.h"
#include "lang/parser/parser.h"
#include "lang/preprocessor/preprocessor.h"
#include "lang/rewrite/edit.h"
#include "lang/rewrite/hoist.h"
#include "lang/rewrite/opencl_c_kernel.h"
#include "lang/token/writer.h"

enum {
    KERNEL_SCOPE = 2 /* inside the file's, and the parameters' */
};

/* ---- The dialect's pragmas ---- */

static void follow_pragmas(const unit *source)
{
    const char *renamed = "";
    for (token *it = source->tokens.first; it; it = it->next) {
        if (it->code == CODE_NAME && word_is_among(it->word, renamed))
            edit_prefix(source, it, RENAMED_PREFIX);
        if (it->code != CODE_PRAGMA)
            continue;
        token *const pragma = it, *const verb = it->next->next;
        while (it->code != CODE_PRAGMA_END)
            it = it->next;
        if (!token_is(pragma->next, "tenon") || !word_is_among(verb->word, "emit rename omit"))
            continue;
        const char *rest = edit_spelling(source, verb->next, it);
        const bool emits = token_is(verb, "emit");
        renamed = token_is(verb, "rename") ? rest : renamed;
        for (token *each = verb->next; token_is(verb, "omit") && each != it; each = each->next)
            each->word->is_listed = true;
        edit_erase(source, pragma, it);
        if (emits) {
            edit_respell(source, pragma, workspace_format(source->space, "#%s", rest));
            pragma->code = CODE_DIRECTIVES;
        }
    }
}

static bool needs_omitted(const node *declaration)
{
    for (const token *it = declaration->first; it != declaration->last->next; it = it->next) {
        if (it->word->is_listed || (it->code == CODE_NAME && it->symbol && it->symbol->is_marked))
            return true;
    }
    return false;
}

static void omit(const unit *source, const node *declaration)
{
    for (const token *it = declaration->first; it != declaration->last; it = it->next) {
        if (it->code == CODE_NAME && it->symbol &&
            (it->symbol->at == it || it->symbol->declaration == declaration))
            it->symbol->is_marked = true;
    }
    const symbol *kernel = declaration->list ? declaration->list->symbol : NULL;
    edit_erase(source, declaration->first, declaration->last);
    if (kernel && kernel->kind == SYMBOL_KERNEL)
        edit_respell(
            source, declaration->first,
            workspace_format(source->space, "typedef int tn_omitted_%s;", kernel->name->text));
}

/* ---- Shared arrays and tables ---- */

/* A pragma belongs to the statement after it. */
static token *start_with_pragmas(token *first)
{
    while (token_has(first->previous, CODE_PRAGMA_END)) {
        while (first->code != CODE_PRAGMA)
            first = first->previous;
    }
    return first;
}

/* Gives the next variable that is declared from `*at` up to `end`, and moves past its name. */
static symbol *next_variable(token **at, const token *end)
{
    for (token *it; (it = *at) != end;) {
        *at = it->next;
        if (it->code == CODE_NAME && it->symbol && it->symbol->at == it &&
            it->symbol->kind == SYMBOL_VARIABLE)
            return it->symbol;
    }
    return NULL;
}

static void hoist_tables(hoisting *work, const node *function)
{
    token *at = function->first;
    for (const symbol *it; (it = next_variable(&at, function->last));) {
        if (it->scope == 0 || !it->is_static || it->is_extern || !type_element(it->type).is_const)
            continue;
        at = it->declaration->last->next;
        hoist(work, it->declaration, function->first, 0);
    }
}

/* Each goes just before its statement, where the kernel's earlier constants are known. */
static void hoist_shared_arrays(hoisting *work, const node *body)
{
    for (const node *statement = body->list; statement; statement = statement->next) {
        token *at = statement->kind == NODE_DECLARATION ? statement->last : statement->first;
        for (const symbol *it; (it = next_variable(&at, statement->last));) {
            if (!it->is_shared || it->scope <= KERNEL_SCOPE ||
                it->declaration->last == statement->last)
                continue;
            at = it->declaration->last->next;
            token *before = edit_insert(work->source, start_with_pragmas(statement->first), ";");
            hoist(work, it->declaration, before->next, KERNEL_SCOPE);
        }
    }
}

static void make_constant(const unit *source, const node *declaration)
{
    bool has_space = false;
    for (const token *it = declaration->first; declaration->list && it != declaration->list->first;
         it = it->next)
        has_space |= it->code == CODE_CONSTANT;
    for (const node *it = declaration->list; it; it = it->next) {
        const symbol *table = it->symbol;
        const type element = type_element(table->type);
        if (table->kind != SYMBOL_VARIABLE || table->is_vendors || !element.is_const)
            continue;
        /* In a table of pointers, the specifiers say where those point. */
        if (element.kind == TYPE_POINTER && !token_has(it->at->previous, CODE_CONSTANT))
            edit_prefix(source, it->at, " __constant ");
        else if (element.kind != TYPE_POINTER && !has_space)
            edit_prefix(source, declaration->first, "__constant ");
        has_space |= element.kind != TYPE_POINTER;
    }
}

static void respell_shared(const unit *source, const node *declaration, bool is_kernel)
{
    for (token *it = declaration->first; it != declaration->last; it = it->next) {
        if (it->code == CODE_SHARED && !is_kernel)
            workspace_fail(
                source->space, token_location(it),
                "TN_SHARED declares an array in a kernel; a helper takes a TN_LOCAL pointer to it");
        if (it->code == CODE_SHARED)
            edit_respell(source, it, "__local");
    }
}

/* ---- The whole source ---- */

static void arrange(hoisting *work, node *declaration)
{
    const unit *source = work->source;
    const bool is_kernel = declaration->first->code == CODE_OPENCL_KERNEL;
    const node *body = declaration->list ? declaration->list->symbol->body : NULL;
    if (declaration->first->code == CODE_RECORD_STORAGE || needs_omitted(declaration)) {
        omit(source, declaration);
        declaration->list = NULL;
        return;
    }
    if (is_kernel && (!body || body->last != declaration->last))
        workspace_fail(source->space, token_location(declaration->first),
                       "a kernel's body must follow its parameters");
    respell_shared(source, declaration, is_kernel);
    if (body)
        hoist_tables(work, declaration);
    if (is_kernel)
        hoist_shared_arrays(work, body);
}

static const unit *read_source(workspace *space, const char *preprocessed)
{
    const preprocessing job = {.source = {.path = "source", .text = preprocessed}};
    token_list tokens = preprocessor_run(preprocessor_make(space, &job));
    const token *unpaired = tokens_pair_brackets(tokens.first);
    if (unpaired)
        workspace_fail(space, token_location(unpaired), "%s",
                       word_is_among(unpaired->word, "( [ {") ? "the source ends inside a bracket"
                                                              : "this bracket closes nothing");
    /* The type in which a kernel adds offsets to its buffers. A backend may name another. */
    token *head = token_make(
        space,
        word_of_string(space, "#ifndef TN_ADDRESS\n#define TN_ADDRESS __global uint8_t *\n#endif"),
        tokens.first);
    head->code = CODE_DIRECTIVES;
    head->next = tokens.first;
    tokens.first = tokens.first->previous = head;
    return parse(space, tokens, true);
}

typedef struct opencl_c_work {
    const char *preprocessed;
    const manifest *declared;
    text *image;
} opencl_c_work;

static void rewrite(workspace *space, void *context)
{
    const opencl_c_work *work = context;
    const unit *source = read_source(space, work->preprocessed);
    hoisting moves = {.source = source};
    follow_pragmas(source);
    for (node *it = source->declarations; it; it = it->next)
        arrange(&moves, it);
    hoist_rename(&moves);
    for (size_t i = 0; i < moves.moved_count; ++i)
        make_constant(source, moves.moved[i]);
    for (const node *it = source->declarations; it; it = it->next) {
        if (it->first->code == CODE_OPENCL_KERNEL)
            opencl_c_rewrite_head(source, it->list, work->declared);
        else
            make_constant(source, it);
    }
    tokens_write(space, work->image, source->tokens.first, false);
}

tenon_status opencl_c_rewrite(const char *preprocessed, const manifest *declared, text *image)
{
    TRY(workspace_run(rewrite, &(opencl_c_work){preprocessed, declared, image}));
    return image->failed ? FAIL_NO_MEMORY() : TENON_OK;
}
