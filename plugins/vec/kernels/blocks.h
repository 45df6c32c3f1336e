/* Loops over blocks of BLOCK_BYTES, which let one body reach the bandwidth of any device. Read it
 * once for each type. The macros use the kernel's `n`.
 *
 *     EACH_BLOCK {
 *         READ(xs, x);
 *         OUTPUT(ys, y);
 *         EACH_LANE(l) ys[l] = f(xs[l]);
 *         WRITE(y, ys);
 *     }
 *
 * A host thread works on consecutive elements where they lie, and keeps a running sum for each
 * lane, sum[SLOT(l)], so that the loop vectorises with no sum reordered. A GPU's thread issues all
 * its loads before it uses one, shares each cache line with its neighbours, and keeps one sum. Its
 * lanes past the end read as zeros and are not written; HOLDS(l) tells them apart. */
#ifndef EACH_BLOCK

#define LANES ((int)(BLOCK_BYTES / sizeof(T)))
#define TILE (LANES * STRIDE)
#define EACH_BLOCK TN_FOR(block, (int64_t)((uint64_t)(n + TILE - 1) / TILE * STRIDE))
#define FIRST ((int64_t)((uint64_t)block / STRIDE * TILE + (uint64_t)block % STRIDE))
#define LEFT ((int)(n - FIRST < TILE ? n - FIRST : TILE))
#define POSITION(l) (FIRST + (l)*STRIDE)
#define READ(lanes, vector) READ_IF(1, lanes, vector)

#ifdef VEC_THREADS
#define STRIDE 1
#define SLOTS LANES
#define SLOT(l) (l)
#define HOLDS(l) 1
#define FILLED LEFT
#define UNROLLED
#define EACH_LANE(l) TN_ITEMS_SIMD(l, LEFT)
#define READ_IF(wanted, lanes, vector) const T *lanes = (wanted) ? (vector) + FIRST : NAME(zeros)
#define OUTPUT(lanes, vector) T *lanes = (vector) + FIRST
#define WRITE(vector, lanes) (void)0
#else
#define STRIDE 32
#define SLOTS 1
#define SLOT(l) 0
#define HOLDS(l) ((l)*STRIDE < LEFT)
#define FILLED LANES
#define UNROLLED _Pragma("unroll")
#define EACH_LANE(l) UNROLLED for (int l = 0; l < LANES; ++l)
#define READ_IF(wanted, lanes, vector) \
    T lanes[LANES];                    \
    NAME(load)(lanes, (vector) + FIRST, (wanted) ? LEFT : 0)
#define OUTPUT(lanes, vector) T lanes[LANES]
#define WRITE(vector, lanes) NAME(store)((vector) + FIRST, lanes, LEFT)
#endif

/* Folds the slots of an array into its first, by halves. */
#define FOLD_SLOTS(slots, combine)                  \
    for (int half = SLOTS / 2; half > 0; half /= 2) \
        for (int s = 0; s < half; ++s)              \
    (slots)[s] = combine((slots)[s], (slots)[s + half])

#endif

#ifdef VEC_THREADS
static const T NAME(zeros)[LANES] __attribute__((unused));
#else

/* A complex number is aligned only as its parts are, and so moves in two accesses unless it is seen
 * to lie better. */
typedef struct __attribute__((aligned(sizeof(T)))) {
    R part[PARTS];
} NAME(aligned);

typedef union {
    T value;
    NAME(aligned) whole;
} NAME(element);

TN_FN void NAME(load)(T *lanes, TN_GLOBAL const T *from, int left)
{
    const int is_aligned = PARTS == 2 && (uint64_t)from % sizeof(T) == 0;
    EACH_LANE(l)
    {
        NAME(element) element = {ZERO};
        if (l * STRIDE < left && is_aligned)
            element.whole = ((TN_GLOBAL const NAME(aligned) *)from)[l * STRIDE];
        if (l * STRIDE < left && !is_aligned)
            element.value = from[l * STRIDE];
        lanes[l] = element.value;
    }
}

TN_FN void NAME(store)(TN_GLOBAL T *to, const T *lanes, int left)
{
    const int is_aligned = PARTS == 2 && (uint64_t)to % sizeof(T) == 0;
    EACH_LANE(l)
    {
        const NAME(element) element = {lanes[l]};
        if (l * STRIDE < left && is_aligned)
            ((TN_GLOBAL NAME(aligned) *)to)[l * STRIDE] = element.whole;
        if (l * STRIDE < left && !is_aligned)
            to[l * STRIDE] = element.value;
    }
}

#endif
