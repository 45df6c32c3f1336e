#include "lang/preprocessor/preprocessor.h"

#include "base/error.h"
#include "lang/preprocessor/condition.h"
#include "lang/preprocessor/directive.h"
#include "lang/preprocessor/expand.h"
#include "lang/preprocessor/handover.h"
#include "lang/preprocessor/input.h"
#include "lang/token/literal.h"
#include "lang/token/writer.h"

#include <string.h>

#define STANDARD_MACROS \
    "#define __STDC__ 1\n#define __STDC_HOSTED__ 1\n#define __STDC_VERSION__ 201112L\n"

static token *mark(preprocessor *self, code which, location at)
{
    token *made = token_make(self->space, word_of_string(self->space, ""),
                             &(token){.file = at.file, .line = at.line});
    made->code = (uint8_t)which;
    return made;
}

/* The vendor will not have the source's macros, so those in `#pragma unroll N` are expanded here.
 */
static void add_pragma(preprocessor *self, token *first, location at)
{
    if (self->handover && first && !word_is_among(first->word, "STDC OPENCL tenon"))
        first->next = expand_list(self, first->next, false);
    tokens_link(&self->output, mark(self, CODE_PRAGMA, at));
    for (; first; first = first->next)
        tokens_add(self->space, &self->output, first);
    tokens_link(&self->output, mark(self, CODE_PRAGMA_END, at));
}

static void follow_pragma_operator(preprocessor *self, expansion *from, location at)
{
    workspace *space = self->space;
    const token *words = token_has(expand_next(self, from), '(') ? expand_next(self, from) : NULL;
    span literal = span_of(words ? words->word->text : "");
    if (!token_has(expand_next(self, from), ')') || !literal_read(&literal, space->scratch))
        workspace_fail(space, at, "_Pragma takes a string in parentheses");
    token *first = tokens_read(space, workspace_keep(space, space->scratch), at).first;
    if (!directive_follow_pragma(self, first))
        add_pragma(self, first, at);
}

preprocessor *preprocessor_make(workspace *space, const preprocessing *job)
{
    preprocessor *self = WORKSPACE_NEW(space, preprocessor);
    *self = (preprocessor){.space = space, .job = job};
    input_enter(self, memcpy(WORKSPACE_NEW(space, header), &job->source, sizeof job->source),
                INPUT_SOURCE);
    if (job->guesses)
        handover_begin(self, mark(self, CODE_END, self->input->next));
    if (job->given_macros)
        input_enter_text(self, job->given_macros, INPUT_GIVEN);
    if (job->expects_cxx)
        input_enter_text(self, "#define __cplusplus 201703L\n", INPUT_DIALECT);
    input_enter_text(self, STANDARD_MACROS, INPUT_GIVEN);
    return self;
}

token_list preprocessor_run(preprocessor *self)
{
    const word *pragma = word_of_string(self->space, "_Pragma");
    expansion from = {.refill = directive_next_line};
    for (token *it; (it = expand_next(self, &from));) {
        if (it->word == pragma)
            follow_pragma_operator(self, &from, token_location(it));
        else
            tokens_link(&self->output, it);
    }
    tokens_link(&self->output, mark(self, CODE_END, self->space->latest));
    return self->output;
}

bool preprocessor_holds(preprocessor *self, const char *condition)
{
    const token *first = tokens_read(self->space, condition, self->space->latest).first;
    return condition_holds(self, first, first);
}

const char *preprocessor_dialect_macro(preprocessor *self, const char *name)
{
    const macro *found = word_of_string(self->space, name)->macro;
    return found && found->is_dialects ? found->definition + strlen(name) : "";
}

/* ---- Expanding everything ---- */

typedef struct whole_work {
    const char *source;
    const tenon_header *headers;
    size_t header_count;
    text *output;
} whole_work;

static bool find_listed(void *context, workspace *space, const header *includer, const char *name,
                        bool is_quoted, header *found)
{
    const whole_work *work = context;
    (void)space, (void)includer, (void)is_quoted;
    for (const tenon_header *it = work->headers; it < work->headers + work->header_count; ++it) {
        if (strcmp(it->name, name) == 0)
            *found = (header){.path = it->name, .identity = it->name, .text = it->text};
    }
    return found->text;
}

static void expand_everything(workspace *space, void *context)
{
    whole_work *work = context;
    const preprocessing job = {.source = {.path = "source", .text = work->source},
                               .headers = {.find = find_listed, .context = work}};
    tokens_write(space, work->output, preprocessor_run(preprocessor_make(space, &job)).first,
                 false);
}

tenon_status preprocess(const char *source, const tenon_header *headers, size_t header_count,
                        text *output)
{
    TRY(workspace_run(expand_everything, &(whole_work){source, headers, header_count, output}));
    return output->failed ? FAIL_NO_MEMORY() : TENON_OK;
}
