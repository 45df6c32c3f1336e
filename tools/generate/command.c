#include "command.h"

#include "base/error.h"
#include "base/file.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>

#define OPERATOR_MARK "shell:"

enum {
    MAX_SAID_BYTES = 64 << 20
};

/* Moves to the option's last word, if it is there. */
static const char *take_option(settings *at, const char *option)
{
    const size_t length = strlen(option);
    if (strncmp(**at, option, length) != 0)
        return NULL;
    return (**at)[length] || !(*at)[1] ? **at + length : *++*at;
}

const char *command_next_option(settings *rest, const char *option)
{
    const char *value = NULL;
    for (; **rest && !value; ++*rest)
        value = take_option(rest, option);
    return value;
}

void command_add_macros(settings command, text *directives)
{
    for (const char *given; *command; ++command) {
        if ((given = take_option(&command, "-U"))) {
            text_add(directives, "#undef %s\n", given);
        } else if ((given = take_option(&command, "-D"))) {
            const int head = (int)strcspn(given, "=");
            const char *value = given[head] ? given + head + 1 : "1";
            text_add(directives, "#define %.*s %.*s\n\n", head, given, (int)strcspn(value, "\n"),
                     value);
        }
    }
}

static void add_quoted(text *line, const char *word)
{
    text_add(line, " '");
    for (; *word; ++word)
        text_add(line, "%s", *word == '\'' ? "'\\''" : (char[]){*word, '\0'});
    text_add(line, "'");
}

static tenon_status run_line(const char *program, const char *line, text *said)
{
    FILE *output = popen(line, "r");
    if (!output)
        return TENON_FAIL(TENON_ERROR_IO, "cannot run %s: %s", program, strerror(errno));
    const tenon_status status = file_read_all(fileno(output), program, MAX_SAID_BYTES, said);
    if (pclose(output) == 0 || status != TENON_OK)
        return status;
    return TENON_FAIL(TENON_ERROR_COMPILE, "%.*s%s failed", (int)said->length, text_string(said),
                      program);
}

tenon_status command_run(settings command, text *said)
{
    if (!*command)
        return REFUSE("translated= needs a command, after --");
    text line = {0};
    text_add(&line, "exec 2>&1;");
    for (settings word = command; *word; ++word) {
        if (strncmp(*word, OPERATOR_MARK, strlen(OPERATOR_MARK)) == 0)
            text_add(&line, " %s", *word + strlen(OPERATOR_MARK));
        else
            add_quoted(&line, *word);
    }
    const tenon_status status =
        line.failed ? FAIL_NO_MEMORY() : run_line(*command, line.data, said);
    text_release(&line);
    return status;
}
