/* Writes strings that came from files, as JSON on standard output or as text for a terminal. */
#ifndef TOOLS_TENON_OUTPUT_H
#define TOOLS_TENON_OUTPUT_H

#include <tenon/tenon.h>

#include <stdbool.h>
#include <stdio.h>

/* `key` is null for the outermost value and within an array. A bracket is one of { [ } ]. */
void json_open(const char *key, char bracket);
void json_close(char bracket);

/* Null gives null. Each byte that is not UTF-8 becomes U+FFFD. */
void json_string(const char *key, const char *value);

/* The words between the commas, as an array. */
void json_words(const char *key, const char *list);

void json_integer(const char *key, int64_t value);
void json_boolean(const char *key, bool value);

/* Null for TENON_OK, else an object of the status's name and the message. */
void json_error(const char *key, tenon_status status, const char *message);

/* Control characters, and bytes that are not UTF-8, appear as \xNN. */
void print_safely(FILE *to, const char *string);

/* The same for each line of a message, after `indent` and before a line break. */
void print_lines(FILE *to, const char *indent, const char *message);

#endif
