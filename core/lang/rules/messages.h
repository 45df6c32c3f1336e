/* Reading the calls of tn_printf and tn_assert. rewrite/messages.c turns them into code. */
#ifndef CORE_LANG_RULES_MESSAGES_H
#define CORE_LANG_RULES_MESSAGES_H

#include "lang/parser/tree.h"

/* A string that a call may print for %s, and where it begins in the record's text. */
typedef struct printed_string {
    const node *literal;
    size_t offset;
} printed_string;

/* What the record of a message holds: see lang/signature/format.h. */
typedef struct message {
    text *text;
    const char **conversions; /* for each argument, the casts or the macro that make it a word */
    size_t argument_count;
    printed_string *strings;
    size_t string_count;
} message;

/* Refuses a format that is faulty, or that its arguments do not fit. */
message message_of_print(const unit *source, const node *call);

message message_of_assertion(const unit *source, const node *call);

/* Checks each tn_printf, and that every helper with messages can be given the hidden parameters. */
void messages_check(const unit *source);

#endif
