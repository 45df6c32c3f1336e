/* What the plugin's host code and its kernels agree on. A tile is the elements that a group holds
 * at once, and a run is the consecutive tiles that one group works through.
 *
 * The build defines these for some backends. They change the speed, never the meaning.
 *
 *   ALGO_THREADS       workers are host threads, so a group has one item and a long run
 *   ALGO_LARGE_TILES   a multiprocessor has NVIDIA's registers, and a group may have 64 KB to share
 *   ALGO_LOOK_BACK     a group that has started keeps running, so a later one may wait for it, and
 *                      warps of 32 items can vote */
#ifndef ALGO_CONTRACT_H
#define ALGO_CONTRACT_H

#include <tenon/kernel.h>

/* ---- Tuning ---- */

#ifdef ALGO_THREADS
#define ALGO_GROUP 1
#define ALGO_RUN_BYTES 65536   /* the shortest run that is worth a group */
#define ALGO_SHARED_BINS 16384 /* the most bins that a group counts by itself */
#else
#define ALGO_GROUP 256
#define ALGO_RUN_BYTES ALGO_TILE_BYTES
#define ALGO_SHARED_BINS 4096
#endif

/* Keys for each item of a sort. An odd number spreads the items over shared memory's banks. */
#ifdef ALGO_LARGE_TILES
#define ALGO_SORT_KEYS 27
#else
#define ALGO_SORT_KEYS 13
#endif
#define ALGO_SORT_TILE (ALGO_GROUP * ALGO_SORT_KEYS)
#define ALGO_MOST_SORT_RUNS 1024
#define ALGO_MOST_BUCKETS 128 /* of a sort on host threads, which has two classes for each */
#define ALGO_STARTS(buckets) (2 * (buckets) + 1) /* the bounds of a run's classes */

/* Outside the sort, a tile is made of rows, in each of which an item has 16 consecutive bytes. */
#define ALGO_ROWS 4
#define ALGO_TILE_BYTES (ALGO_ROWS * ALGO_GROUP * 16)

#define ALGO_ALONE_BYTES 65536   /* up to here, one group is faster than a second launch */
#define ALGO_PLACED_KEYS 8       /* the keys of a short sort that one group finds places for */
#define ALGO_COMPARED_KEYS 256   /* those that it compares them with at a time */
#define ALGO_SHORT_SEGMENT 256   /* up to here, one item folds a segment */
#define ALGO_SEGMENT_BLOCK 16384 /* the parts of a long segment that other groups fold */

/* The sorts that vote. An item of a sweep has fewer keys when a key and its value take more words.
 */
#define ALGO_SWEEP_GROUP 512
#define ALGO_SWEEP_KEYS(words) ((words) == 1 ? 28 : 32 / (words))
#define ALGO_SWEEP_SHARED_BYTES 86016 /* the most that one of them takes */
#define ALGO_SHORT_SWEEP_KEYS 8       /* when plain keys are too few to fill the device otherwise */
#define ALGO_ALONE_KEYS 6             /* for each item of one ALGO_GROUP that does a whole sort */

/* In a scan that looks back, the tiles of a run, and the 64-bit words for its status. With a sector
 * of the cache to itself, a status is not held up by those that poll its neighbours. */
#define ALGO_HELD_TILES 2
#define ALGO_STATUS_WORDS 4

/* ---- Arguments ----
 *
 * tenon_graph_set finds a parameter by its name in every step. So a kernel's number that is not for
 * the caller to change has a name that ends in an underscore. */

#define ALGO_DIGIT_BITS 8
#define ALGO_DIGITS 256

/* `count` elements, cut into runs of `length`. The last run may be shorter. */
TN_STRUCT(algo_runs, (int64_t count; int64_t length; int64_t runs;));

/* Maps an element's bits, one to one, to an unsigned key that has the wanted order: xor with
 * `negative_flip` if the top bit is set, xor with `flip`, and add `bias`. Zeros change nothing. */
TN_STRUCT(algo_coding, (uint64_t negative_flip; uint64_t flip; uint64_t bias;));

/* Where a group learns what the runs before its own have amounted to. */
enum algo_start {
    ALGO_FROM_NOTHING,  /* there is one run */
    ALGO_FROM_TOTALS,   /* it folds the totals of those runs */
    ALGO_FROM_PREFIXES, /* it reads the exclusive scan of the totals */
    ALGO_FROM_LOOK_BACK /* it waits for the groups that have them */
};

/* The bits of the keys that a launch sorts or counts by, and the 32-bit words in a key and a value.
 */
TN_STRUCT(algo_pass, (int32_t first_bit; int32_t end_bit; int32_t key_words; int32_t value_words;));

/* An integer x is in a bin if x - low <= last. The bin is x - low times a fixed-point number, whose
 * three digits are as wide as x. */
TN_STRUCT(algo_bins, (uint64_t low; uint64_t last; uint64_t whole; uint64_t fraction[2];));

enum algo_offsets {
    ALGO_OFFSETS_U32,
    ALGO_OFFSETS_I32,
    ALGO_OFFSETS_64
};

/* The fault that bad offsets raise. The members fill the fields of its message in order. */
TN_STRUCT(algo_bad_segment, (uint64_t offsets; int64_t segment; int64_t begin; int64_t end; int64_t limit;));

#endif
