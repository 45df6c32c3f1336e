#include "lang/preprocessor/guesses.h"

#include "lang/token/scan.h"

#include <stdio.h>
#include <string.h>

#define MARK "tenon_guess_%zu_"

enum {
    MAX_ROUNDS = 64
};

void guesses_begin(guesses *self)
{
    self->made.length = 0;
    self->count = 0;
}

bool guesses_know_better(const guesses *self, const char *condition)
{
    bool is_wrong = false;
    for (span rest = {self->corrected.data, self->corrected.length}; rest.length > 0;) {
        span line = span_take_line(&rest);
        --line.length;
        is_wrong ^= span_is(line, condition);
    }
    return is_wrong;
}

void guesses_add(guesses *self, const char *condition, text *directives)
{
    text_add(&self->made, "%s\n", condition);
    text_add(directives, "#error " MARK " Tenon and the compiler disagree on this condition\n",
             self->count++);
}

bool guesses_correct(guesses *self, const char *message)
{
    const size_t before = self->corrected.length;
    span rest = {self->made.data, self->made.length};
    for (size_t index = 0; rest.length > 0; ++index) {
        const span line = span_take_line(&rest);
        char mark[48];
        snprintf(mark, sizeof mark, MARK, index);
        if (strstr(message, mark))
            text_append(&self->corrected, line.start, line.length);
    }
    return self->corrected.length > before && ++self->rounds < MAX_ROUNDS;
}

void guesses_release(guesses *self)
{
    text_release(&self->made);
    text_release(&self->corrected);
}
