#include "lang/preprocessor/handover.h"

static void begin_block(preprocessor *self, const token *at)
{
    token *block = token_make(self->space, word_of_string(self->space, ""), at);
    block->code = CODE_DIRECTIVES;
    tokens_link(&self->output, block);
    self->handover->block = block;
}

void handover_begin(preprocessor *self, const token *start)
{
    self->handover = WORKSPACE_NEW(self->space, handover);
    self->handover->lines = workspace_text(self->space);
    self->handover->probe = workspace_text(self->space);
    self->handover->library = workspace_text(self->space);
    guesses_begin(self->job->guesses);
    begin_block(self, start);
}

void handover_note_change(preprocessor *self, word *name)
{
    handover *state = self->handover;
    if (!state || name->is_changed)
        return;
    state->changed =
        workspace_grow(self->space, state->changed, state->changed_count, sizeof *state->changed);
    state->changed[state->changed_count++] = name;
    name->is_changed = true;
}

void handover_undefine(preprocessor *self, word *name)
{
    text_add(self->handover->lines, "#undef %s\n", name->text);
    name->vendor_may_have = false;
    if (name->macro && !name->macro->is_dialects)
        handover_note_change(self, name);
}

void handover_end(preprocessor *self)
{
    handover *state = self->handover;
    /* A macro's name that is left in the code has been expanded as far as it should be. */
    for (const token *it = state->block->next; it; it = it->next) {
        if (it->word->vendor_may_have)
            handover_undefine(self, it->word);
    }
    text_append(state->probe, text_string(state->lines), state->lines->length);
    state->block->word = word_of_string(self->space, workspace_keep(self->space, state->lines));
}

static void hand_over_macros(handover *state)
{
    for (size_t i = 0; i < state->changed_count; ++i) {
        word *name = state->changed[i];
        text_add(state->lines, "#undef %s\n", name->text);
        if (name->macro)
            text_add(state->lines, "#define %s\n", name->macro->definition);
        name->vendor_may_have = name->macro != NULL;
        name->is_changed = false;
    }
    state->changed_count = 0;
}

void handover_include(preprocessor *self, const token *at, const char *directive)
{
    handover *state = self->handover;
    if (state->has_dialect) {
        handover_end(self);
        begin_block(self, at);
    }
    hand_over_macros(state);
    text_add(state->lines, "#line %u %s\n%s\n", at->line, at->file, directive);
    ++state->include_count;
}

bool handover_ask(preprocessor *self, const token *at, const char *condition, bool guess)
{
    handover *state = self->handover;
    /* A header may change the answer, so a question is told apart by the headers before it. */
    word *question = word_of_string(
        self->space, workspace_format(self->space, "%zu %s", state->include_count, condition));
    const bool answer = guess != guesses_know_better(self->job->guesses, question->text);
    if (!question->is_listed) {
        text_add(state->lines, "#line %u %s\n#if %s(%s)\n#line %u\n", at->line, at->file,
                 answer ? "!" : "", condition, at->line);
        guesses_add(self->job->guesses, question->text, state->lines);
        text_add(state->lines, "#endif\n");
    }
    question->is_listed = true;
    return answer;
}
