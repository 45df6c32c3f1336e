/* Data hazards between steps. A step depends on the earlier ones that wrote what it reads or
 * writes, and on those that read what it writes.
 *
 * Where N steps all conflict with M later ones, listing the N x M pairs would take quadratic time.
 * So past a hundred or so, the first of the later steps becomes a proxy: it depends on the N, and
 * the others depend on it. That orders more than is needed, but keeps the work near linear in the
 * number of steps. */
#ifndef CORE_GRAPH_HAZARDS_H
#define CORE_GRAPH_HAZARDS_H

#include "capture/graph.h"

struct hazards;

/* Call hazards_destroy even if this fails. */
tenon_status hazards_create(const struct graph *graph, struct hazards **hazards);

/* Call for each step in turn. Sets `found` to the earlier steps that it depends on, which may
 * repeat. */
tenon_status hazards_find(struct hazards *hazards, const struct step *step, uint32_t index,
                          step_list *found);

void hazards_destroy(struct hazards *hazards);

#endif
