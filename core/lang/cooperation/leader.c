#include "lang/cooperation/leader.h"

#include "lang/cooperation/effects.h"
#include "lang/cooperation/splice.h"

#include <inttypes.h>

/* A variable from outside the item loop that the loop changes, such as a thread's partial sum, is
 * the leader's alone. Those are marked while a search runs. */
typedef struct search {
    const lowering *work;
    const node *loop;
    int64_t width; /* 0 unless statements are to be guarded */
    const token *obstacle;
    /* What the current expression does. */
    bool must_lead, changes_own, reads_leaders;
} search;

static void mark_if_outer(const node *name, const node *by, void *context)
{
    const search *self = context;
    (void)by;
    name->symbol->is_marked = name->symbol->is_marked || !declares(self->loop, name->symbol);
}

static bool mark_leaders(const node *it, void *context)
{
    find_changes(it, mark_if_outer, context);
    return true;
}

static bool unmark(const node *it, void *context)
{
    (void)context;
    if (it->kind == NODE_NAME && it->symbol && it->symbol->kind == SYMBOL_VARIABLE)
        it->symbol->is_marked = false;
    return true;
}

static void note_change(const node *name, const node *by, void *context)
{
    search *self = context;
    (void)by;
    *(name->symbol->is_marked ? &self->must_lead : &self->changes_own) = true;
}

static bool is_leaders(const node *it)
{
    return it->kind == NODE_NAME && it->symbol && it->symbol->kind == SYMBOL_VARIABLE &&
           it->symbol->is_marked;
}

static bool note_effects(const node *it, void *context)
{
    search *self = context;
    find_changes(it, note_change, self);
    self->must_lead |= writes_memory(it);
    self->reads_leaders |= is_leaders(it);
    if (leads_to_private(it)) {
        self->changes_own = true;
        self->must_lead |= !declares(self->loop, it->symbol);
    }
    return true;
}

/* A lanes loop names a leader's variable only to add to it, which the leader does afterwards. */
static bool seek_leaders_read(const node *it, void *context)
{
    search *self = context;
    if (it->kind == NODE_ASSIGN && is_leaders(it->left)) {
        walk_nodes(it->right, seek_leaders_read, self);
        return false;
    }
    self->obstacle = is_leaders(it) ? it->at : self->obstacle;
    return true;
}

/* The waits keep the other lanes' loads on their own side of the leader's stores. */
static void guard(const search *self, const node *statement)
{
    const unit *source = self->work->source;
    splice_after(source, statement_end(statement), "TN_SYNC_LANES_(%" PRId64 "); }", self->width);
    splice_before(source, statement->first, "{ TN_SYNC_LANES_(%" PRId64 "); if (tn_lane == 0)",
                  self->width);
}

static void search_expression(search *self, const node *it, bool is_statement)
{
    self->must_lead = self->changes_own = self->reads_leaders = false;
    walk_nodes(it, note_effects, self);
    if (self->must_lead ? self->changes_own || !is_statement : self->reads_leaders)
        self->obstacle = it->at;
    else if (self->must_lead && self->width > 0)
        guard(self, it);
}

static void search_statement(search *self, const node *it)
{
    for (; it && it->kind == NODE_IF; it = it->right) {
        search_expression(self, it->condition, false);
        search_statement(self, it->left);
    }
    if (!it)
        return;
    if (is_lanes_loop(it)) {
        search_expression(self, it->left, false);
        walk_nodes(it->body, seek_leaders_read, self);
    } else if (it->kind == NODE_BLOCK) {
        for (const node *each = it->list; each; each = each->next)
            search_statement(self, each);
    } else if (it->kind == NODE_LOOP || it->kind == NODE_SWITCH) {
        const node *const clauses[] = {it->left, it->condition, it->right};
        for (size_t i = 0; i < 3; ++i) {
            if (clauses[i])
                search_expression(self, clauses[i], false);
        }
        search_statement(self, it->body);
    } else {
        search_expression(self, it, it->kind <= NODE_OPAQUE);
    }
}

static const token *run(search self)
{
    walk_nodes(self.loop->body, mark_leaders, &self);
    search_statement(&self, self.loop->body);
    walk_nodes(self.loop->body, unmark, NULL);
    return self.obstacle;
}

const token *leader_find_obstacle(const lowering *self, const node *item_loop)
{
    return run((search){.work = self, .loop = item_loop});
}

void leader_guard(const lowering *self, const node *item_loop, int64_t width)
{
    run((search){.work = self, .loop = item_loop, .width = width});
}
