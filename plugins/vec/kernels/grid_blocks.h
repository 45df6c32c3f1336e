/* blocks.h for a thread of a grid. It issues all its loads before it uses one, shares each cache
 * line with its neighbours, and keeps one running sum. Plain loops would be as fast only in their
 * variants, which no call in place can use, and which would change the order of a sum with the
 * vector's length. */
#ifndef STRIDE
#define STRIDE 32
#define SLOTS 1
#define EACH_HALF(half, count) for (int half = (count) / 2; half > 0; half /= 2)
#define IN_ORDER(l, count) _Pragma("unroll") for (int l = 0; l < (count); ++l)
#define EACH_OF IN_ORDER
#define EACH_TERM(l, slot, count) _Pragma("unroll") for (int l = 0, slot = 0; l < (count); ++l)
#define EACH_TERM_BY_SLOTS EACH_TERM

#define READ_IF(wanted, lanes, vector) \
    T lanes[LANES];                    \
    NAME(load)(lanes, (vector) + FIRST, (wanted) ? LEFT : 0)
#define OUTPUT(lanes, vector) T lanes[LANES]
#define WRITE(vector, lanes) NAME(store)((vector) + FIRST, lanes, LEFT)
#endif

TN_FN void NAME(load)(T *lanes, TN_GLOBAL const T *from, int left)
{
    EACH_LANE(l) {
        lanes[l] = ZERO;
        if (l * STRIDE < left)
            lanes[l] = from[l * STRIDE];
    }
}

/* A complex number is aligned only as its parts are, and so moves in two accesses. The cache merges
 * two loads but not two stores, so a store looks at the address. */
typedef struct __attribute__((aligned(sizeof(T)))) {
    R part[PARTS];
} NAME(aligned);

typedef union {
    T value;
    NAME(aligned) whole;
} NAME(element);

TN_FN void NAME(store)(TN_GLOBAL T *to, const T *lanes, int left)
{
    const int is_aligned = PARTS == 2 && (uint64_t)to % sizeof(T) == 0;
    EACH_LANE(l) {
        const NAME(element) element = {lanes[l]};
        if (l * STRIDE < left && is_aligned)
            ((TN_GLOBAL NAME(aligned) *)to)[l * STRIDE] = element.whole;
        if (l * STRIDE < left && !is_aligned)
            to[l * STRIDE] = element.value;
    }
}
