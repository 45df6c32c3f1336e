/* Offsets are added in the kernel itself. Behind a wrapper, some compilers give all groups the same
 * copy of a shared array. */
#include "lang/rewrite/opencl_c_kernel.h"

#include "lang/rewrite/edit.h"
#include "lang/rewrite/shared.h"
#include "lang/signature/scope.h"
#include "lang/signature/variant.h"

enum {
    FOLD_SPACE_WORDS = 1024,
    RESULT_POINTERS = 3
};

typedef struct head {
    const unit *source;
    text *prologue; /* declares the parameters as the author wrote them */
    bool reduces;
} head;

/* The tokens of one parameter, of which the last is its name. */
typedef struct parameter_tokens {
    token *first, *name;
    unsigned index;
    bool is_pointer, is_global, is_const, is_result;
} parameter_tokens;

static void add_address(text *to, unsigned index, unsigned place)
{
    text_add(to, "(__global void *)((TN_ADDRESS)tn_base_%u_%u + tn_offset_%u_%u)", index, place,
             index, place);
}

/* The promise of `restrict` stays with the base. */
static void begin_variable(head *work, const parameter_tokens *it)
{
    text_add(work->prologue, " __attribute__((unused))");
    for (const token *each = it->first; each != it->name->next; each = each->next)
        text_add(work->prologue, " %s", each->code == CODE_RESTRICT ? "" : each->word->text);
    text_add(work->prologue, " = ");
}

static void rewrite_result(head *work, const parameter_tokens *it)
{
    text *parameters = work->source->space->scratch;
    begin_variable(work, it);
    for (unsigned place = 0; place < RESULT_POINTERS; ++place) {
        text_add(parameters, "__global uint8_t *tn_base_%u_%u, uint64_t tn_offset_%u_%u, ",
                 it->index, place, it->index, place);
        text_add(work->prologue, place == 0 ? "{" : ", ");
        add_address(work->prologue, it->index, place);
    }
    text_add(parameters, "uint64_t tn_ticket_%u", it->index);
    text_add(work->prologue, ", tn_ticket_%u};", it->index);
    edit_erase(work->source, it->first, it->name);
    edit_respell(work->source, it->first, workspace_keep(work->source->space, parameters));
    work->reduces = true;
}

static void rewrite_parameter(head *work, const parameter_tokens *it)
{
    workspace *space = work->source->space;
    if (it->is_pointer && !it->is_global)
        workspace_fail(space, token_location(it->name),
                       "the pointer parameter \"%s\" must be declared TN_GLOBAL",
                       it->name->word->text);
    if (it->is_pointer) {
        begin_variable(work, it);
        add_address(work->prologue, it->index, 0);
        text_add(work->prologue, ";");
        edit_respell(
            work->source, it->name,
            workspace_format(space, "tn_base_%u_0, uint64_t tn_offset_%u_0", it->index, it->index));
    } else if (it->is_result) {
        rewrite_result(work, it);
    } else if (!it->is_const && it->first != it->name) {
        /* Some compilers give all the items of a group one copy of a struct argument, so a value
         * that the kernel may assign to gets a variable of its own. */
        begin_variable(work, it);
        text_add(work->prologue, "tn_value_%u;", it->index);
        edit_respell(work->source, it->name, workspace_format(space, "tn_value_%u", it->index));
    }
}

static parameter_tokens take_parameter(token **rest, const token *close)
{
    parameter_tokens it = {.first = *rest, .name = *rest};
    for (; *rest != close && (*rest)->code != ','; *rest = it.name->next) {
        it.is_result |= *rest != it.first && word_begins_with(it.name->word, RESULT_PREFIX);
        it.name = (*rest)->code == '(' || (*rest)->code == '[' ? (*rest)->partner : *rest;
        it.is_pointer |= it.name->code == '*';
        it.is_global |= it.name->code == CODE_GLOBAL;
        it.is_const |= it.name->code == CODE_CONST;
    }
    *rest = *rest == close ? *rest : (*rest)->next;
    return it;
}

/* Null for an entry that the manifest lacks. */
static const signature *signature_of(const word *entry, const manifest *declared)
{
    const char *prefix = word_begins_with(entry, VARIANT_PREFIX) ? VARIANT_PREFIX : ENTRY_PREFIX;
    return word_begins_with(entry, prefix) ? manifest_find(declared, entry->text + strlen(prefix))
                                           : NULL;
}

void opencl_c_rewrite_head(const unit *source, const node *declarator, const manifest *declared)
{
    token *open = declarator->at->next;
    if (open->code != '(')
        workspace_fail(source->space, token_location(open),
                       "a kernel's parameters must follow its name");
    head work = {.source = source, .prologue = workspace_text(source->space)};
    token *rest = open->next, *const close = open->partner;
    for (unsigned index = 0; rest != close; ++index) {
        parameter_tokens it = take_parameter(&rest, close);
        it.index = index;
        rewrite_parameter(&work, &it);
    }
    token *body = declarator->symbol->body->first;
    const signature *kernel = signature_of(declarator->at->word, declared);
    /* A __local argument is aligned as its elements are. */
    if (kernel && kernel->shared_count > 0)
        edit_prefix(source, close, ", __local uint4 *" SHARED_MEMORY);
    if (work.reduces) {
        edit_prefix(source, close, ", uint32_t tn_parts");
        edit_suffix(
            source, body,
            workspace_format(source->space,
                             " __local uint64_t tn_fold_space[%d]; enum { tn_declared_size = %u };",
                             FOLD_SPACE_WORDS, kernel ? kernel->group_size : 0));
    } else {
        edit_suffix(source, body, " enum { tn_parts = 0 };");
    }
    edit_suffix(source, body, workspace_keep(source->space, work.prologue));
}
