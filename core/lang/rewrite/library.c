/* A call that the vendor's library would not answer as C does goes to a small function, which is
 * written once for each type that the source uses it with. Its prototype converts the arguments.
 * In C, a maths function also goes to the dialect's own form, if it has one: see dialect/maths.h.
 */
#include "lang/rewrite/rewrite.h"

#include "lang/rewrite/edit.h"

#include <string.h>

static const char *const space_names[] = {[SPACE_PRIVATE] = "",
                                          [SPACE_GLOBAL] = "__global",
                                          [SPACE_LOCAL] = "__local",
                                          [SPACE_CONSTANT] = "__constant"};

/* The qualifier that a parameter needs to take this argument, or null if that is not known. */
static const char *space_of(const rewriting *work, const node *argument)
{
    if (work->language != LANGUAGE_OPENCL_C)
        return "";
    if (type_of_value(argument->type).kind != TYPE_POINTER)
        return NULL;
    const address_space where = type_element(*argument->type.target).space;
    return where == SPACE_UNKNOWN ? NULL : space_names[where];
}

/* The new name may be a macro's, so it also loses any parentheses. */
static void redirect(const rewriting *work, const node *call, const char *name)
{
    edit_erase(work->source, call->left->first, call->left->last);
    edit_respell(work->source, call->at, name);
}

/* Whether what has this name is still to be written. */
static bool is_first_use(const rewriting *work, const char *name)
{
    word *it = word_of_string(work->source->space, name);
    const bool is_first = !it->is_listed;
    it->is_listed = true;
    return is_first;
}

/* ---- <math.h> ---- */

typedef struct maths_call {
    const rewriting *work;
    const builtin *function;
    const char *real;   /* "float" or "double" */
    const char *suffix; /* of the vendor's functions for that type */
    const char *space;  /* of a second result */
} maths_call;

static const char *family_of(const word *function)
{
    if (word_is_among(function, "fmin fmax fdim round lround llround isnormal fpclassify"))
        return "EXACT";
    if (word_is_among(function, "sin cos tan"))
        return "CIRCULAR";
    if (word_is_among(function, "exp exp2 expm1 log log2 log10 log1p pow cbrt hypot asin acos atan "
                                "atan2 sinh cosh tanh asinh acosh atanh erf erfc"))
        return "ELEMENTARY";
    return NULL;
}

/* Names the dialect's own form of a function, or `usual` if it has none. A dialect compiles only
 * the families of functions that the source calls, so each is announced before the dialect is read.
 */
static const char *own_form_or(const maths_call *it, const char *function, const char *usual)
{
    const unit *source = it->work->source;
    const char *family = family_of(word_of_string(source->space, function));
    if (!family || it->work->language != LANGUAGE_C)
        return usual;
    const char *announcement =
        workspace_format(source->space, "#define TN_CALLS_%s_%s 1\n", family, it->real);
    if (is_first_use(it->work, announcement)) {
        edit_prefix(source, source->tokens.first, announcement);
        text_add(it->work->support, "#ifndef TN_%s_\n#define TN_%s_(own, usual) usual\n#endif\n",
                 family, family);
    }
    return workspace_format(source->space, "TN_%s_(%s%s, %s)", family, function, it->suffix, usual);
}

static void redirect_to_library(const maths_call *it, const node *call, const char *function)
{
    const char *usual = workspace_format(it->work->source->space, "%s%s", function, it->suffix);
    redirect(it->work, call, own_form_or(it, function, usual));
}

static void add_type(const maths_call *it, char letter)
{
    text *to = it->work->support;
    if (letter == 'I' || letter == 'R')
        text_add(to, "%s %s *", it->space, letter == 'I' ? "int" : it->real);
    else if (letter == 'i' || letter == 'l')
        text_add(to, "%s ", letter == 'i' ? "int" : "long");
    else
        text_add(to, "%s ", letter == 'd' && it->work->has_fp64 ? "double" : it->real);
}

/* PoCL 3.1 silently drops the code round a call of rint on a huge constant. Numbers that large are
 * whole already. */
static void add_rint(const maths_call *it)
{
    if (it->work->language == LANGUAGE_OPENCL_C)
        text_add(it->work->support,
                 "(fabs(a) < (sizeof a == 4 ? 0x1p23F : 0x1p52F) ? rint(a) : a)");
    else
        text_add(it->work->support, "rint%s(a)", it->suffix);
}

static void add_maths_function(const maths_call *it, const char *name)
{
    text *to = it->work->support;
    const char *signature = it->function->detail;
    const size_t count = strlen(signature) - 1;
    text_add(to, "TN_FN ");
    add_type(it, *signature);
    for (size_t i = 0; i < count; ++i) {
        text_add(to, "%s%s", i == 0 ? name : "", i == 0 ? "(" : ", ");
        add_type(it, signature[i + 1]);
        text_add(to, "%c", "abc"[i]);
    }
    text_add(to, ") { ");
    if (!it->function->body)
        text_add(to, "return %s%s(%.*s);", it->function->name, it->suffix, (int)(3 * count - 2),
                 "a, b, c");
    for (const char *c = it->function->body; c && *c; ++c) {
        if (*c == '~')
            add_rint(it);
        else
            text_add(to, "%s", *c == '@' ? it->real : *c == '$' ? it->suffix : (char[]){*c, '\0'});
    }
    text_add(to, " }\n");
}

/* Whether a function that is overloaded for float and double would be chosen rightly. */
static bool has_exact_arguments(const node *call)
{
    const char *letter = call->builtin->detail + 1;
    for (const node *given = call->list; given; given = given->next, ++letter) {
        if (given->type.kind != (*letter == 'r' ? call->operand_kind : TYPE_INT))
            return false;
    }
    return true;
}

/* Whether the vendor's function has one prototype, which converts the arguments. Compilers warn
 * when that of fabs does. */
static bool converts_quietly(const maths_call *it)
{
    return (it->work->language == LANGUAGE_C || *it->suffix) &&
           strcmp(it->function->name, "fabs") != 0;
}

static void rewrite_maths(const rewriting *work, const node *call)
{
    workspace *space = work->source->space;
    const builtin *function = call->builtin;
    const bool is_float = call->operand_kind == TYPE_FLOAT;
    maths_call it = {work, function, is_float ? "float" : "double",
                     is_float && work->language != LANGUAGE_OPENCL_C ? "f" : "", ""};
    const node *last = call->list;
    while (last->next)
        last = last->next;
    if (strpbrk(function->detail, "IR") && !(it.space = space_of(work, last)))
        return;
    if (function->detail[1] == 's') {
        edit_erase(work->source, last->first, last->last);
        edit_respell(work->source, last->first, "NAN");
        redirect(work, call, is_float ? "(float)" : "(double)");
        edit_wrap(work->source, call, "(", ")");
    } else if (!function->body && (has_exact_arguments(call) || converts_quietly(&it))) {
        redirect_to_library(&it, call, function->name);
    } else {
        const char *name =
            workspace_format(space, "tn_%s_%s%s_", function->name, it.real, it.space);
        redirect(work, call, own_form_or(&it, function->name, name));
        if (is_first_use(work, name))
            add_maths_function(&it, name);
    }
}

/* For real operands, tn_exp and its kin are the functions of <math.h>. */
static void rewrite_generic(const rewriting *work, const node *call)
{
    const bool is_float = call->type.kind == TYPE_FLOAT;
    if (work->language != LANGUAGE_C || (!is_float && call->type.kind != TYPE_DOUBLE) ||
        !word_is_among(call->at->word, "tn_exp tn_log tn_sin tn_cos tn_pow"))
        return;
    const maths_call it = {work, call->builtin, is_float ? "float" : "double", is_float ? "f" : "",
                           ""};
    redirect_to_library(&it, call, call->builtin->name + strlen("tn_"));
}

/* dialect/maths/vector_calls.h gives scalb another meaning, unless the source has a use for it. */
static void announce_scalb(const rewriting *work)
{
    token *first = work->source->tokens.first;
    for (const token *it = first; it && work->language == LANGUAGE_C; it = it->next) {
        if (it->code == CODE_NAME && strstr(it->word->text, "scalb") &&
            word_is_among(it->word, "scalb scalbf __builtin_scalb __builtin_scalbf")) {
            edit_prefix(work->source, first, "#define TN_NAMES_SCALB 1\n");
            return;
        }
    }
}

/* ---- <string.h> ---- */

static void rewrite_memory(const rewriting *work, const node *call)
{
    const char *function = call->builtin->name;
    if (work->language == LANGUAGE_CXX || *function == '_')
        return;
    if (work->language == LANGUAGE_C) {
        redirect(work, call, workspace_format(work->source->space, "__builtin_%s", function));
        return;
    }
    const bool copies = strcmp(function, "memcpy") == 0;
    const char *to = space_of(work, call->list);
    const char *from = !call->list->next ? NULL : copies ? space_of(work, call->list->next) : "";
    if (!to || !from)
        return;
    const char *name = workspace_format(work->source->space, "tn_%s%s_%s_", function, to, from);
    redirect(work, call, name);
    if (!is_first_use(work, name))
        return;
    text_add(work->support, "TN_FN %s void *%s(%s void *a, ", to, name, to);
    text_add(work->support, copies ? "%s const void *b" : "%sint b", from);
    text_add(work->support,
             ", uint64_t n) { for (uint64_t i = 0; i < n; ++i) ((%s uint8_t *)a)[i] = ", to);
    text_add(work->support, copies ? "((%s const uint8_t *)b)[i]" : "%s(uint8_t)b", from);
    text_add(work->support, "; return a; }\n");
}

void rewrite_library_calls(const rewriting *work)
{
    const unit *source = work->source;
    announce_scalb(work);
    for (size_t i = 0; i < source->node_count; ++i) {
        const node *call = source->nodes[i];
        if (call->kind != NODE_CALL || !call->builtin || !call->list || call->is_dead ||
            call->is_in_table || !call->function || call->function->is_vendors)
            continue;
        const builtin_kind kind = call->builtin->kind;
        /* A function that no kernel reaches may be the host's, which cannot call a helper. */
        if (work->language == LANGUAGE_CXX && !call->function->is_reached &&
            !call->function->is_helper)
            continue;
        if (kind == BUILTIN_MATHS && call->operand_kind) {
            rewrite_maths(work, call);
        } else if (kind == BUILTIN_GENERIC) {
            rewrite_generic(work, call);
        } else if (kind == BUILTIN_MEMORY) {
            rewrite_memory(work, call);
        } else if (kind == BUILTIN_LONG_ABS || (kind == BUILTIN_ABS && call->type.kind)) {
            redirect(work, call, kind == BUILTIN_ABS ? "tn_abs" : "tn_abs((long)");
            if (kind == BUILTIN_LONG_ABS)
                edit_suffix(source, call->last, ")");
        }
    }
}
