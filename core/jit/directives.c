#include "jit/directives.h"

#include "base/error.h"
#include "jit/options.h"
#include "jit/search.h"
#include "lang/token/line.h"
#include "lang/token/literal.h"

#define HAS_INCLUDE "__has_include"

typedef struct header_name {
    span name;
    bool is_quoted;
} header_name;

/* Reads "name" or <name>, and moves past it. */
static bool take_header_name(span *rest, header_name *read)
{
    const span first = token_peek(*rest);
    if (first.length == 0 || (*first.start != '"' && *first.start != '<'))
        return false;
    read->is_quoted = *first.start == '"';
    const span after = {first.start + 1, rest->length - (size_t)(first.start + 1 - rest->start)};
    const char *end = memchr(after.start, read->is_quoted ? '"' : '>', after.length);
    if (!end || end == after.start)
        return false;
    read->name = (span){after.start, (size_t)(end - after.start)};
    *rest = (span){end + 1, after.length - read->name.length - 1};
    return true;
}

static void add_missing(text *to, const sources *in, span name)
{
    text_add(to, "#error cannot find the header ");
    literal_add(to, name);
    text_add(to, " beside its includer, among the headers in memory or in the include folders:");
    for (const char *const *each = in->options->include_folders; *each; ++each) {
        text_add(to, " ");
        literal_add(to, span_of(*each));
    }
    text_add(to, "%s", *in->options->include_folders ? "" : " none are given");
}

static tenon_status rewrite_include(sources *in, source_file *file, span rest)
{
    text *to = &file->rewritten;
    header_name header;
    span computed = options_find_define(in->options, token_peek(rest));
    if (!take_header_name(computed.start ? &computed : &rest, &header)) {
        text_add(to, "#error at run time an include names its header in quotes or angle brackets, "
                     "or by a macro among the defines that does");
        return TENON_OK;
    }
    source_file *found = NULL;
    TRY(search_header(in, file, header.name, header.is_quoted, &found));
    if (found)
        text_add(to, "#include \"%s\"", found->alias);
    else if (header.is_quoted)
        add_missing(to, in, header.name);
    else /* It may be one of the compiler's own. */
        text_add(to, "#include <%.*s>", SPAN_ARGS(header.name));
    return TENON_OK;
}

/* The compiler would look for the header in the wrong places. */
static tenon_status answer_has_include(sources *in, source_file *file, span rest)
{
    for (const char *at; (at = strstr(rest.start, HAS_INCLUDE));) {
        const size_t before = (size_t)(at - rest.start);
        const span plain = {at + strlen(HAS_INCLUDE), rest.length - before - strlen(HAS_INCLUDE)};
        text_append(&file->rewritten, rest.start, before);
        rest = plain;
        header_name header;
        source_file *found = NULL;
        const bool asks = token_accept(&rest, "(") && take_header_name(&rest, &header) &&
                          token_accept(&rest, ")");
        if (asks)
            TRY(search_header(in, file, header.name, header.is_quoted, &found));
        if (found || (asks && header.is_quoted)) {
            text_add(&file->rewritten, "%d", found != NULL);
        } else {
            text_add(&file->rewritten, HAS_INCLUDE);
            rest = plain;
        }
    }
    text_append(&file->rewritten, rest.start, rest.length);
    return TENON_OK;
}

/* An include through this macro was resolved with the value that the defines gave it. */
static bool changes_header_macro(const sources *in, span verb, span rest)
{
    header_name header;
    span value = options_find_define(in->options, token_peek(rest));
    return span_is(verb, "undef") && value.start && take_header_name(&value, &header);
}

/* Writes nothing for a directive that can stay as it is. */
static tenon_status rewrite_directive(sources *in, source_file *file, text *clean)
{
    for (char *newline = clean->data; (newline = strchr(newline, '\n'));)
        *newline = ' ';
    const span whole = {clean->data, clean->length};
    span rest = whole;
    if (!token_accept(&rest, "#"))
        return TENON_OK;
    const span verb = token_next(&rest);
    if (span_is(verb, "include"))
        return rewrite_include(in, file, rest);
    if (span_is(verb, "include_next") || span_is(verb, "import") || span_is(verb, "embed"))
        text_add(&file->rewritten, "#error %.*s is not available at run time", SPAN_ARGS(verb));
    else if (changes_header_macro(in, verb, rest))
        text_add(&file->rewritten, "#error %.*s may name a header, so it keeps its given value",
                 SPAN_ARGS(token_peek(rest)));
    else if (strstr(clean->data, HAS_INCLUDE))
        return answer_has_include(in, file, whole);
    return TENON_OK;
}

/* Whether it could be a directive that changes. Few lines are, so few need cleaning. */
static bool needs_a_look(const sources *in, span line)
{
    const span first = token_peek(line);
    if (!span_is(first, "#") && !span_is(first, "/") && !span_is(first, "\\"))
        return false;
    span rest = line;
    token_next(&rest);
    if (span_is(token_peek(rest), "undef"))
        return *in->options->defines;
    return !span_is(token_peek(rest), "define") ||
           memmem(line.start, line.length, HAS_INCLUDE, strlen(HAS_INCLUDE));
}

tenon_status directives_rewrite(sources *in, source_file *file, const char *contents)
{
    text *to = &file->rewritten;
    text clean = {0};
    tenon_status status = TENON_OK;
    while (*contents && status == TENON_OK) {
        const span line = line_read(contents, NULL);
        const size_t before = to->length;
        if (needs_a_look(in, line)) {
            clean.length = 0;
            line_read(contents, &clean);
            status = clean.failed ? FAIL_NO_MEMORY() : rewrite_directive(in, file, &clean);
        }
        if (to->length == before) {
            text_append(to, line.start, line.length);
        } else {
            for (size_t lines = line_count_newlines(line); lines > 0; --lines)
                text_append(to, "\n", 1);
        }
        contents += line.length;
    }
    text_release(&clean);
    return status;
}
