#include "lang/rules/messages.h"

#include "lang/signature/format.h"
#include "lang/token/literal.h"

#include <tenon/kernel/types.h>

#include <string.h>

typedef struct reading {
    const unit *source;
    const node *call;
    const node *next; /* argument */
    const char *conversion;
    message made;
} reading;

#define REFUSE_PRINT(self, format, ...)                                                           \
    workspace_fail((self)->source->space, token_location((self)->call->at), "tn_printf: " format, \
                   __VA_ARGS__)

/* Appends what a macro of <inttypes.h>, such as PRId64, stands for. False for any other name. */
static bool add_standard_conversion(text *to, const char *name)
{
    static const char *const sizes[][2] = {
        {"8", "hh"},      {"16", "h"},     {"32", ""},       {"64", "l"},     {"LEAST8", "hh"},
        {"LEAST16", "h"}, {"LEAST32", ""}, {"LEAST64", "l"}, {"FAST8", "hh"}, {"FAST16", "l"},
        {"FAST32", "l"},  {"FAST64", "l"}, {"MAX", "l"},     {"PTR", "l"}};
    if (strncmp(name, "PRI", 3) != 0 || !name[3] || !strchr("diouxX", name[3]))
        return false;
    for (size_t i = 0; i < sizeof sizes / sizeof *sizes; ++i) {
        if (strcmp(name + 4, sizes[i][0]) == 0) {
            text_add(to, "%s%c", sizes[i][1], name[3]);
            return true;
        }
    }
    return false;
}

/* Appends the value of a run of string literals, and a zero byte. False if it is anything else. */
static bool add_literal(text *to, const node *it)
{
    if (it->kind != NODE_LITERAL || it->at->code != CODE_STRING)
        return false;
    for (const token *each = it->at; each != it->last->next; each = each->next) {
        span spelt = span_of(each->word->text + (word_begins_with(each->word, "u8\"") ? 2 : 0));
        if (each->code != ')' && !literal_read(&spelt, to) &&
            !add_standard_conversion(to, spelt.start))
            return false;
    }
    text_append(to, "", 1);
    return true;
}

static const node *take_argument(reading *self, const char *conversion)
{
    const node *taken = self->next;
    message *made = &self->made;
    if (!taken)
        REFUSE_PRINT(self, "there is no argument for %s", self->conversion);
    self->next = taken->next;
    made->conversions = workspace_grow(self->source->space, (void *)made->conversions,
                                       made->argument_count, sizeof *made->conversions);
    made->conversions[made->argument_count++] = conversion;
    return taken;
}

static _Noreturn void refuse_argument(const reading *self, const char *wanted)
{
    const type given = type_of_value(self->next->type);
    REFUSE_PRINT(self, "%s needs %s, and argument %zu is %s", self->conversion, wanted,
                 self->made.argument_count + 2,
                 type_is_integer(given)       ? "an integer: print it with %d, or convert it"
                 : type_is_floating(given)    ? "a floating value: print it with %g, or convert it"
                 : given.kind == TYPE_RECORD  ? "a struct or a complex number: print each member"
                 : given.kind == TYPE_POINTER ? "a pointer"
                                              : "none");
}

/* Without a length modifier, a 64-bit argument such as a loop's index is printed whole. */
static void take_integer(reading *self, bool is_signed, unsigned bytes)
{
    const type given = self->next ? type_of_value(self->next->type) : type_of_kind(TYPE_INT);
    if (given.kind != TYPE_UNKNOWN && !type_is_integer(given))
        refuse_argument(self, "an integer");
    const bool is_wide = bytes == 4 && (given.kind == TYPE_UNKNOWN || type_size(given) == 8);
    take_argument(self, workspace_format(self->source->space, "(uint64_t)(%sint%u_t)",
                                         is_signed ? "" : "u", is_wide ? 64 : 8 * bytes));
}

static void take_real(reading *self)
{
    const type given = self->next ? self->next->type : type_of_kind(TYPE_UNKNOWN);
    if (given.kind != TYPE_UNKNOWN && !type_is_floating(given))
        refuse_argument(self, "a floating value");
    take_argument(self, "TN_REAL_WORD_");
}

static void add_strings(reading *self, const node *it)
{
    message *made = &self->made;
    for (; it->kind == NODE_CHOICE; it = it->right)
        add_strings(self, it->left);
    made->strings = workspace_grow(self->source->space, made->strings, made->string_count,
                                   sizeof *made->strings);
    made->strings[made->string_count++] = (printed_string){it, made->text->length};
    if (!add_literal(made->text, it))
        REFUSE_PRINT(self,
                     "%s needs a string literal, or a choice of them with ?:", self->conversion);
}

static void take_arguments(reading *self, const conversion *it)
{
    if (it->kind == CONVERSION_UNKNOWN)
        REFUSE_PRINT(self, "\"%s\" is not a conversion that every backend has\n  there are %s",
                     self->conversion, "%d %i %u %o %x %X %c %f %F %e %E %g %G %a %A %s and %%");
    if (it->width > FORMAT_MAX_WIDTH || it->precision > FORMAT_MAX_WIDTH)
        REFUSE_PRINT(self, "the width or precision of %s is past the limit of %d", self->conversion,
                     FORMAT_MAX_WIDTH);
    for (int stars = (it->width == FORMAT_STAR) + (it->precision == FORMAT_STAR); stars > 0;
         --stars)
        take_integer(self, true, 4);
    if (it->kind == CONVERSION_REAL)
        take_real(self);
    else if (it->kind == CONVERSION_STRING)
        add_strings(self, take_argument(self, "(uint64_t)"));
    else if (it->kind != CONVERSION_PERCENT)
        take_integer(self, it->kind == CONVERSION_SIGNED, it->bytes);
}

message message_of_print(const unit *source, const node *call)
{
    workspace *space = source->space;
    reading self = {source, call, .made.text = workspace_text(space)};
    if (!call->list || !add_literal(self.made.text, call->list))
        REFUSE_PRINT(&self, "%s", "the format must be a string literal");
    self.next = call->list->next;
    const char *at = workspace_format(space, "%s", text_string(self.made.text));
    while ((at = strchr(at, '%'))) {
        const conversion it = format_read_conversion(at);
        self.conversion = workspace_format(space, "%.*s", (int)(it.end - at), at);
        take_arguments(&self, &it);
        at = it.end;
    }
    if (self.next)
        REFUSE_PRINT(&self, "the format has no conversion for argument %zu",
                     self.made.argument_count + 2);
    if (self.made.text->length > TN_MESSAGES_TEXT_BYTES_)
        REFUSE_PRINT(&self, "its strings take more than the limit of %d bytes: use several calls",
                     TN_MESSAGES_TEXT_BYTES_);
    return self.made;
}

/* The preprocessor has added the condition as it was written, as a second argument. */
message message_of_assertion(const unit *source, const node *call)
{
    enum {
        LONGEST_PATH = 400,
        LONGEST_CONDITION = 400,
        LONGEST_NAME = 128
    };
    text *file = workspace_text(source->space), *condition = workspace_text(source->space);
    (void)literal_read(&(span){call->at->file, strlen(call->at->file)}, file);
    if (!call->list || !call->list->next || !add_literal(condition, call->list->next))
        workspace_fail(source->space, token_location(call->at), "tn_assert needs a condition");
    const message made = {.text = workspace_text(source->space)};
    const bool is_cut = condition->length > LONGEST_CONDITION + 1;
    text_add_printable(made.text,
                       text_string(file) +
                           (file->length > LONGEST_PATH ? file->length - LONGEST_PATH : 0));
    text_add(made.text, ":%u: tn_assert(%.*s%s) failed in %.*s%c", call->at->line,
             LONGEST_CONDITION, text_string(condition), is_cut ? "..." : "", LONGEST_NAME,
             call->function->name->text, 0);
    made.text->length =
        made.text->length < TN_MESSAGES_TEXT_BYTES_ ? made.text->length : TN_MESSAGES_TEXT_BYTES_;
    return made;
}

void messages_check(const unit *source)
{
    for (size_t i = 0; i < source->node_count; ++i) {
        const node *it = source->nodes[i];
        const node *combine = it->kind == NODE_REDUCE ? it->list->next->next : NULL;
        if (node_calls(it, BUILTIN_PRINT) && !it->is_dead)
            (void)message_of_print(source, it);
        if (combine && combine->symbol && combine->symbol->has_messages)
            workspace_fail(
                source->space, token_location(it->at),
                "\"%s\" cannot combine a reduction, since it reaches tn_assert or tn_printf\n"
                "  each backend calls it on other values, and another number of times",
                combine->symbol->name->text);
    }
}
