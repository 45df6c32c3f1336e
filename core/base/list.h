/* An intrusive, circular list. An element's first member is its link. */
#ifndef CORE_BASE_LIST_H
#define CORE_BASE_LIST_H

#include <stdbool.h>
#include <stddef.h>

typedef struct list {
    struct list *next, *previous;
} list;

/* The body may remove the element that it was given. */
#define LIST_EACH(tag, element, head)                                              \
    for (struct tag *element = (struct tag *)(head)->next, *element##_next = NULL; \
         (list *)(element) != (head) &&                                            \
         (element##_next = (struct tag *)((list *)(element))->next, true);         \
         (element) = element##_next)

static inline void list_init(list *head)
{
    head->next = head->previous = head;
}

static inline bool list_is_empty(const list *head)
{
    return head->next == head;
}

/* Null if the list is empty. */
static inline void *list_first(const list *head)
{
    return list_is_empty(head) ? NULL : head->next;
}

static inline void list_push(list *head, list *link)
{
    *link = (list){head->next, head};
    head->next->previous = link;
    head->next = link;
}

static inline void list_remove(list *link)
{
    link->previous->next = link->next;
    link->next->previous = link->previous;
}

#endif
