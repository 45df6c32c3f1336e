/* Jumps and labels, and code that the parser could not read, which may hold them. */
#include "lang/flow/run.h"

static merge *paths_to(flow *self, const word *label)
{
    pending_goto *it = self->frame->gotos;
    for (; it && it->label != label; --self->steps_left)
        it = it->next;
    if (!it) {
        it = WORKSPACE_NEW(self->space, pending_goto);
        *it = (pending_goto){self->frame->gotos, label, {.mark = self->returns->mark}};
        self->frame->gotos = it;
    }
    return &it->paths;
}

void execute_jump(flow *self, const node *jump)
{
    if (jump->left) {
        const type of = self->frame->function->type;
        value returned = evaluate(self, jump->left);
        returned = of.kind == TYPE_FUNCTION ? value_convert(returned, *of.target) : returned;
        self->frame->returned =
            value_join(self->frame->returned, returned, self->control.value.level);
    }
    merge *to = jump->sign == CODE_BREAK      ? self->breaks
                : jump->sign == CODE_CONTINUE ? self->continues
                : jump->sign == CODE_RETURN   ? self->returns
                                              : paths_to(self, jump->last->previous->word);
    self->frame->goto_count += jump->sign == CODE_GOTO;
    if (to)
        merge_add(self, to);
    self->is_dead = true;
}

void execute_label(flow *self, const node *label)
{
    /* A case that its switch has not dealt with can be reached from anywhere. */
    if (label->sign != CODE_NAME) {
        self->is_unsure = true;
        self->is_dead = false;
        return;
    }
    if (self->steps_left <= 0)
        return;
    merge *paths = paths_to(self, label->at->word);
    level choice = self->control.value.level;
    merge_add(self, paths);
    merge_end_inside(self, paths, choice);
    /* The threads that parted at the goto may meet again here. */
    self->control.value.level = choice == LEVEL_CARRIED ? LEVEL_MAYBE : choice;
}

/* It may do anything to the variables that it names, and to those that they point to. */
void execute_unread(flow *self, const node *unread)
{
    for (const token *it = unread->first; it && self->steps_left > 0; it = it->next) {
        self->is_unsure |= (it->code >= CODE_BREAK && it->code <= CODE_GOTO) ||
                           (it->code >= CODE_TN_FOR && it->code <= CODE_TN_ITEMS);
        for (uint32_t i = 1; it->code == CODE_NAME && i < self->cell_count; ++i) {
            cell *each = &self->cells[i];
            if (each->owner->name == it->word && each->owner->function == unread->function) {
                each->owner->is_marked = true;
                value_lose_target(&each->value);
            }
        }
        self->steps_left -= 1 + self->cell_count / 16;
        if (it == unread->last)
            break;
    }
}
