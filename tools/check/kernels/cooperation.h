/* What the kernels and the cases of the topic "cooperation" agree on. */
#ifndef CHECK_COOPERATION_H
#define CHECK_COOPERATION_H

/* The map x -> scale * x + shift. Composing these is associative, and does not commute. */
typedef struct check_map {
    uint32_t scale, shift;
} check_map;

TN_FN check_map check_compose(check_map first, check_map then)
{
    const check_map both = {then.scale * first.scale, then.scale * first.shift + then.shift};
    return both;
}

/* The totals that a group of collect_SIZE gives. */
enum {
    CHECK_ADDED,
    CHECK_LEAST,
    CHECK_GREATEST,
    CHECK_ANY,
    CHECK_ALL,
    CHECK_CHOSEN,
    CHECK_TOTALS
};

/* The tile of keep_per_item. */
enum {
    CHECK_ACROSS = 12,
    CHECK_DOWN = 5
};

#endif
