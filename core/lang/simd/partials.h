/* Reductions with a partial value for each lane.
 *
 * A kernel is right for any division of its visits among threads, each with its own variables. So a
 * lane can be one more thread: it gets a copy of every variable that the loops change, whether that
 * is a sum, the error of a compensated sum, or the place of a maximum. Before each reduction, every
 * lane runs the statements after the loops, and the reduction's own operation folds their values.
 *
 * A visit's lane depends only on its index and on the launch's range, so results still repeat. */
#ifndef CORE_LANG_SIMD_PARTIALS_H
#define CORE_LANG_SIMD_PARTIALS_H

#include "lang/simd/lanes.h"
#include "lang/simd/survey.h"

enum {
    PARTIALS_MAX_VARIABLES = 16
};

/* A kernel's outermost statements that hold the first and the last of the dialect's loops, and the
 * last that is a reduction. */
typedef struct outline {
    const node *first_loop, *last_loop, *last_reduction;
} outline;

typedef struct partials {
    const symbol *kernel;
    outline parts;
    lane_variable variables[PARTIALS_MAX_VARIABLES];
    size_t count;
    size_t bytes; /* of one lane's */
} partials;

/* `visits` are all the kernel's TN_FOR and item loops. False if the lanes cannot have partials. */
bool partials_plan(const unit *source, const symbol *kernel, const survey *visits, size_t count,
                   partials *plan);

/* Statements that give a lane its copies of those that the tokens name, and that store them again.
 */
const char *partials_load(workspace *space, const partials *plan, const token *first,
                          const token *last);
const char *partials_store(workspace *space, const partials *plan, const token *first,
                           const token *last);

/* Starts the lanes' values before the loops, and folds them at each reduction. */
void partials_write(const unit *source, const partials *plan, unsigned lanes);

#endif
