#include "lang/extents/needs.h"

#include "lang/signature/formula.h"
#include "lang/token/literal.h"

enum {
    MAX_NEEDS_OF_A_BUFFER = 8 /* each costs every launch some time */
};

/* One access is seen at each corner of its loops, of which the one that grows fastest is kept.
 * Different accesses are compared only if they are a constant apart. */
static bool implies(const need *a, const need *b)
{
    int64_t distance = 0;
    polynomial difference = a->count;
    return a->buffer == b->buffer && (a->guard == b->guard || !a->guard) &&
           polynomial_add(&difference, &b->count, -1) && polynomial_grows(&difference) &&
           (a->access == b->access || polynomial_is_constant(&difference, &distance));
}

void needs_add(workspace *space, needs *all, const need *added)
{
    int64_t count = 0;
    size_t rivals = 0;
    if (polynomial_is_constant(&added->count, &count) && count <= 0)
        return;
    for (size_t i = 0; i < all->count; ++i) {
        if (implies(&all->at[i], added))
            return;
        rivals += all->at[i].buffer == added->buffer;
    }
    for (size_t i = 0; i < all->count; ++i) {
        if (implies(added, &all->at[i])) {
            all->at[i] = *added;
            return;
        }
    }
    if (rivals == MAX_NEEDS_OF_A_BUFFER)
        return;
    all->at = workspace_grow(space, all->at, all->count, sizeof *all->at);
    all->at[all->count++] = *added;
}

void needs_write(const evaluator *self, const needs *all, text *lines)
{
    for (size_t i = 0; i < all->count; ++i) {
        const need *it = &all->at[i];
        const char *condition =
            workspace_format(self->space, "tn_count(%s) >= %s%s%s", it->buffer->text,
                             polynomial_spell(self->space, &it->count), it->guard ? " if " : "",
                             it->guard ? it->guard->text : "");
        (void)requirement_write(self, condition, it->access->at, lines);
    }
}

/* The folder is left out, so that a plugin is the same wherever it was built. */
bool requirement_write_as(const evaluator *self, const char *kind, const char *condition,
                          const token *place, text *lines)
{
    if (strlen(condition) > FORMULA_MAX_BYTES)
        return false;
    span literal = span_of(place->file);
    literal_read(&literal, self->space->scratch);
    const char *path = workspace_keep(self->space, self->space->scratch);
    const char *slash = strrchr(path, '/');
    text_add(lines, "%s %s %s @ ", kind, self->kernel->name->text, condition);
    text_add_printable(lines, slash ? slash + 1 : path);
    text_add(lines, ":%u\n", place->line);
    return true;
}

bool requirement_write(const evaluator *self, const char *condition, const token *place,
                       text *lines)
{
    return requirement_write_as(self, self->is_declaring ? "declared" : "inferred", condition,
                                place, lines);
}
