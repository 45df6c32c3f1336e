/* What a verb of the tenon command declares, and what it is given. main.c holds their table. */
#ifndef TOOLS_TENON_VERB_H
#define TOOLS_TENON_VERB_H

#include <tenon/tenon.h>

#include <stdbool.h>
#include <stdio.h>

enum {
    EXIT_DONE = 0,
    EXIT_FAILED = 1,
    EXIT_USAGE = 2
};
enum {
    MAX_OPTIONS = 8,
    MAX_OPERANDS = 4
};

typedef struct option {
    const char *name;  /* without its dashes */
    const char *value; /* what the help calls its value; null if it takes none */
    const char *help;
    bool is_required;
} option;

typedef struct request {
    const struct verb *verb;
    const char
        *values[MAX_OPTIONS]; /* in the order of the options; null if absent, "" for a flag */
    const char *operands[MAX_OPERANDS];
    size_t operand_count;
    bool json, help;
} request;

typedef struct verb {
    const char *name;
    const char *summary;  /* one line */
    const char *details;  /* a paragraph for its own help, or null */
    const char *operands; /* as the help shows them, or null */
    size_t min_operands, max_operands;
    option options[MAX_OPTIONS];      /* besides --help and --json */
    int (*run)(const request *asked); /* gives the exit status */
} verb;

/* Reads the words after the verb, up to a null. Gives EXIT_DONE, or EXIT_USAGE having said why. */
int request_parse(const verb *chosen, char *const *words, request *asked);

void verb_print_help(const verb *chosen);

/* Says what is wrong with the command line. `chosen` may be null. Gives EXIT_USAGE. */
int refuse_usage(const verb *chosen, const char *format, ...) __attribute__((format(printf, 2, 3)));

/* Reports a failure on standard error, and as JSON too if that was asked for. Gives EXIT_FAILED. */
int report_failure(const request *asked, tenon_status status, const char *message);

#endif
