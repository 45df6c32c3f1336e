#include "run.h"

#include <locale.h>
#include <stdlib.h>
#include <string.h>

char output[1 << 17], errors[1 << 17];

int run_tenon(const char *output_file, const char *const *words)
{
    return support_run_tenon(words, output_file, output, errors, sizeof output);
}

/* It reads the output, and writes it back over itself without the white space. */
typedef struct parser {
    const char *next;
    char *kept;
} parser;

static void pass(parser *json, size_t length)
{
    memmove(json->kept, json->next, length);
    json->kept += length;
    json->next += length;
}

static bool take(parser *json, const char *token)
{
    json->next += strspn(json->next, " \n");
    const bool is_next = strncmp(json->next, token, strlen(token)) == 0;
    pass(json, is_next ? strlen(token) : 0);
    return is_next;
}

static bool take_string(parser *json)
{
    if (!take(json, "\""))
        return false;
    while (*json->next != '"') {
        const char *c = json->next;
        assert_true((unsigned char)*c >= ' ');
        if (*c == '\\' && c[1] == 'u')
            assert_true(strspn(c + 2, "0123456789abcdef") >= 4);
        else if (*c == '\\')
            assert_true(c[1] && strchr("\"\\/bfnrt", c[1]));
        pass(json, *c == '\\' ? 2 : 1);
    }
    return take(json, "\"");
}

static void take_value(parser *json)
{
    const bool is_object = take(json, "{");
    if (is_object || take(json, "[")) {
        const char *end = is_object ? "}" : "]";
        if (take(json, end))
            return;
        do {
            assert_true(!is_object || (take_string(json) && take(json, ":")));
            take_value(json);
        } while (take(json, ","));
        assert_true(take(json, end));
    } else if (!take_string(json) && !take(json, "true") && !take(json, "false") &&
               !take(json, "null")) {
        take(json, "-");
        assert_true(strspn(json->next, "0123456789") > 0);
        pass(json, strspn(json->next, "0123456789"));
    }
}

void assert_json_output(void)
{
    assert_non_null(setlocale(LC_CTYPE, "C.UTF-8"));
    assert_true(mbstowcs(NULL, output, 0) != (size_t)-1);
    parser json = {output, output};
    take_value(&json);
    assert_string_equal(json.next, "\n");
    *json.kept = '\0';
}
