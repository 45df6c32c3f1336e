#include "lang/parser/tree.h"

static bool lists_equal(const node *a, const node *b)
{
    while (a && b && nodes_equal(a, b)) {
        a = a->next;
        b = b->next;
    }
    return !a && !b;
}

bool nodes_equal(const node *a, const node *b)
{
    if (!a || !b)
        return a == b;
    if (a->kind != b->kind || a->kind > NODE_CAST || a->height != b->height ||
        a->height > NODE_MAX_WALKED_HEIGHT || a->at->word != b->at->word || a->symbol != b->symbol)
        return false;
    return nodes_equal(a->left, b->left) && nodes_equal(a->right, b->right) &&
           nodes_equal(a->condition, b->condition) && lists_equal(a->list, b->list);
}

bool node_mentions(const node *whole, const node *part)
{
    if (!whole || whole->height < part->height || whole->height > NODE_MAX_WALKED_HEIGHT)
        return false;
    for (const node *each = whole->list; each; each = each->next) {
        if (node_mentions(each, part))
            return true;
    }
    return nodes_equal(whole, part) || node_mentions(whole->left, part) ||
           node_mentions(whole->right, part) || node_mentions(whole->condition, part);
}

const char *node_loop_name(const node *loop)
{
    return loop->sign == CODE_TN_FOR      ? "TN_FOR"
           : loop->sign == CODE_TN_GROUPS ? "TN_GROUPS"
                                          : "TN_ITEMS";
}
