#include "lang/entry/placement.h"

#include "base/error.h"
#include "lang/entry/statement.h"

enum {
    MAX_NESTING = 256
};

/* The innermost of these that holds a statement. */
typedef enum place {
    IN_FILE,
    IN_HELPER,
    IN_KERNEL,
    IN_NATIVE_KERNEL,
    IN_FOR,
    IN_GROUPS,
    IN_ITEMS
} place;

static const char *const place_names[] = {
    [IN_FILE] = "outside a kernel",    [IN_HELPER] = "in a helper",
    [IN_KERNEL] = "outside TN_GROUPS", [IN_NATIVE_KERNEL] = "outside TN_GROUPS",
    [IN_FOR] = "inside TN_FOR",        [IN_GROUPS] = "inside TN_GROUPS",
    [IN_ITEMS] = "inside TN_ITEMS",
};

enum {
    OUTERMOST = 1 << IN_KERNEL | 1 << IN_NATIVE_KERNEL,
    WHOLE_GROUP = 1 << IN_GROUPS | 1 << IN_HELPER | 1 << IN_NATIVE_KERNEL
};

typedef struct rule {
    const char *what;
    unsigned places;
    const char *advice;
} rule;

#define NOT_NESTED                                                                         \
    "it belongs at a kernel's outermost level; for more indices, use its _2D or _3D form " \
    "or a plain for"
#define BETWEEN_ITEMS "it belongs in TN_GROUPS, between item loops"

static const struct loop {
    const char *mark;
    place inside;
    rule rule;
} loops[] = {
    {"tn_in_for_", IN_FOR, {"TN_FOR", OUTERMOST, NOT_NESTED}},
    {"tn_in_groups_", IN_GROUPS, {"TN_GROUPS", OUTERMOST, NOT_NESTED}},
    {"tn_in_items_",
     IN_ITEMS,
     {"TN_ITEMS", WHOLE_GROUP,
      "it belongs in TN_GROUPS; for more indices, use its _2D or _3D form or a plain for"}},
};

static const rule barrier_rule = {"tn_barrier()", WHOLE_GROUP, BETWEEN_ITEMS};
static const rule reduction_rule = {"a reduction", OUTERMOST,
                                    "it belongs in the kernel, after the loops"};
static const rule shared_rule = {
    "TN_SHARED", OUTERMOST | 1 << IN_GROUPS,
    "declare the array at the top of the kernel; a helper takes a TN_LOCAL pointer to it"};

typedef struct dialect {
    lexemes barrier;
    bool is_native;
    text group_helpers; /* the names of those that a whole group must call, between blanks */
} dialect;

typedef struct context {
    const dialect *dialect;
    place place;
    const struct loop *loop; /* the innermost of the dialect's, or null */
    bool can_break;          /* a loop or switch of the user's stands within it */
    unsigned nesting;
} context;

/* ---- Recognising ---- */

static const struct loop *loop_marked_by(const lexeme *it)
{
    for (size_t i = 0; i < sizeof loops / sizeof *loops; ++i) {
        if (lexeme_is(it, loops[i].mark) && lexeme_is(it + 1, "__attribute__"))
            return &loops[i];
    }
    return NULL;
}

static const struct loop *loop_of(lexemes head)
{
    const struct loop *found = NULL;
    for (const lexeme *it = head.first; !found && it < head.end; ++it)
        found = loop_marked_by(it);
    return found;
}

static bool is_barrier(const dialect *in, const lexeme *it)
{
    for (const lexeme *wanted = in->barrier.first; wanted < in->barrier.end; ++wanted, ++it) {
        if (span_compare(it->spelling, wanted->spelling) != 0)
            return false;
    }
    return true;
}

static bool is_group_helper(const dialect *in, const lexeme *name)
{
    return lexeme_is(name + 1, "(") &&
           lexeme_is_among(name, (span){in->group_helpers.data, in->group_helpers.length});
}

static bool is_kernel(const lexeme *name)
{
    return lexeme_begins_with(name, "tn_kernel_") || lexeme_begins_with(name, "tn_body_");
}

static bool needs_group(const dialect *in, lexemes body)
{
    for (const lexeme *it = body.first; it < body.end; ++it) {
        if (loop_marked_by(it) || is_barrier(in, it) || is_group_helper(in, it))
            return true;
    }
    return false;
}

/* A helper may call one that is defined later, so this goes round until it learns nothing. */
static tenon_status find_group_helpers(dialect *in, lexemes source)
{
    for (bool learnt = true; learnt && !in->group_helpers.failed;) {
        learnt = false;
        function each;
        for (lexemes rest = source; function_next(&rest, &each);) {
            const span known = {in->group_helpers.data, in->group_helpers.length};
            if (is_kernel(each.name) || lexeme_is_among(each.name, known) ||
                !needs_group(in, each.body))
                continue;
            text_add(&in->group_helpers, " %.*s", SPAN_ARGS(each.name->spelling));
            learnt = true;
        }
    }
    return in->group_helpers.failed ? FAIL_NO_MEMORY() : TENON_OK;
}

/* ---- Checking ---- */

static tenon_status obey(const rule *it, place where, const lexeme *at)
{
    if (it->places & 1U << where)
        return TENON_OK;
    return TENON_FAIL(lexeme_blame(at), "%s cannot stand %s: %s", it->what, place_names[where],
                      it->advice);
}

static tenon_status check_word(context in, const lexeme *it)
{
    if (lexeme_is(it, "TN_SHARED"))
        return obey(&shared_rule, in.place, it);
    /* Each dialect's TN_REDUCE has one of these. */
    if (lexeme_is_among(it, span_of("tn_fold_part tn_fold_grid tn_fold_space")))
        return obey(&reduction_rule, in.place, it);
    if (!(WHOLE_GROUP & 1U << in.place) && is_group_helper(in.dialect, it))
        return TENON_FAIL(
            lexeme_blame(it),
            "%.*s() reaches TN_ITEMS or tn_barrier(), so its call cannot stand %s: %s",
            SPAN_ARGS(it->spelling), place_names[in.place], BETWEEN_ITEMS);
    return TENON_OK;
}

static tenon_status check_block(context in, lexemes block);

static tenon_status check_expressions(context in, lexemes run)
{
    for (lexeme *it = run.first; it < run.end; ++it) {
        TRY(is_barrier(in.dialect, it) ? obey(&barrier_rule, in.place, it) : check_word(in, it));
        if (lexeme_is(it, "{") && lexeme_is(it - 1, "(")) {
            const lexemes block = bracket_contents(it);
            TRY(check_block(in, block));
            it = block.end;
        }
    }
    return TENON_OK;
}

static tenon_status refuse_leaving(const struct loop *loop, const lexeme *jump)
{
    return TENON_FAIL(lexeme_blame(jump), "%.*s cannot leave %s: continue ends one visit",
                      SPAN_ARGS(jump->spelling), loop->rule.what);
}

static tenon_status check_gotos(const struct loop *loop, lexemes body)
{
    for (const lexeme *jump = body.first; jump < body.end; ++jump) {
        bool stays = !lexeme_is(jump, "goto");
        for (const lexeme *it = body.first; !stays && it < body.end; ++it)
            stays = span_compare(it->spelling, jump[1].spelling) == 0 && lexeme_is(it + 1, ":");
        if (!stays)
            return refuse_leaving(loop, jump);
    }
    return TENON_OK;
}

/* Each of these moves `rest` past what it checks. */
static tenon_status check_statement(context in, lexemes *rest);

static lexemes take_head(lexemes *rest)
{
    const lexemes head = bracket_contents(rest->first + 1);
    rest->first = head.end + 1;
    return head;
}

static bool begins_with_head(lexemes rest, const char *keywords)
{
    return rest.first < rest.end && lexeme_is_among(rest.first, span_of(keywords)) &&
           lexeme_is(rest.first + 1, "(");
}

static bool accept(lexemes *rest, const char *word)
{
    lexemes after = *rest;
    while (after.first < after.end && lexeme_is_directive(after.first))
        ++after.first;
    const bool there = after.first < after.end && lexeme_is(after.first, word);
    if (there)
        rest->first = after.first + 1;
    return there;
}

static tenon_status check_loop(context in, lexemes *rest)
{
    const lexeme *keyword = rest->first;
    const lexemes head = take_head(rest);
    const struct loop *loop = loop_of(head);
    in.can_break = !loop;
    if (!loop) {
        TRY(check_expressions(in, head));
        return check_statement(in, rest);
    }
    TRY(obey(&loop->rule, in.place, keyword));
    /* A barrier here is the dialect's own. */
    for (const lexeme *it = head.first; it < head.end; ++it)
        TRY(check_word(in, it));
    in.place = loop->inside;
    in.loop = loop;
    TRY(check_statement(in, rest));
    return check_gotos(loop, (lexemes){head.end, rest->first});
}

/* A chain of "else if" may be of any length. */
static tenon_status check_choice(context in, lexemes *rest)
{
    while (begins_with_head(*rest, "if")) {
        TRY(check_expressions(in, take_head(rest)));
        TRY(check_statement(in, rest));
        if (!accept(rest, "else"))
            return TENON_OK;
    }
    return check_statement(in, rest);
}

static tenon_status check_statement(context in, lexemes *rest)
{
    statement_skip_labels(rest);
    lexeme *first = rest->first;
    if (first == rest->end)
        return TENON_OK;
    if (++in.nesting > MAX_NESTING)
        return TENON_FAIL(lexeme_blame(first), "statements nest deeper than the limit of %d",
                          MAX_NESTING);
    if (lexeme_is(first, "{")) {
        const lexemes block = bracket_contents(first);
        rest->first = block.end + 1;
        return check_block(in, block);
    }
    if (begins_with_head(*rest, "if"))
        return check_choice(in, rest);
    if (begins_with_head(*rest, "for while switch"))
        return check_loop(in, rest);
    if (accept(rest, "do")) {
        in.can_break = true;
        TRY(check_statement(in, rest));
    } else if (in.loop &&
               (lexeme_is(first, "return") || (lexeme_is(first, "break") && !in.can_break))) {
        return refuse_leaving(in.loop, first);
    }
    return check_expressions(in, statement_take_simple(rest));
}

static tenon_status check_block(context in, lexemes block)
{
    while (block.first < block.end)
        TRY(check_statement(in, &block));
    return TENON_OK;
}

static tenon_status check_functions(const dialect *in, lexemes rest)
{
    const place in_kernel = in->is_native ? IN_NATIVE_KERNEL : IN_KERNEL;
    for (const lexeme *it = rest.first; it < rest.end; ++it) {
        if (it->depth == 0 && lexeme_is(it, "TN_SHARED"))
            return obey(&shared_rule, IN_FILE, it);
    }
    for (function each; function_next(&rest, &each);) {
        const context outermost = {in, is_kernel(each.name) ? in_kernel : IN_HELPER, NULL, false,
                                   0};
        TRY(check_block(outermost, each.body));
    }
    return TENON_OK;
}

tenon_status placement_check(lexemes source, lexemes barrier, bool is_native)
{
    dialect found = {.barrier = barrier, .is_native = is_native};
    tenon_status status = find_group_helpers(&found, source);
    if (status == TENON_OK)
        status = check_functions(&found, source);
    text_release(&found.group_helpers);
    return status;
}
