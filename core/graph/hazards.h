/* Which earlier steps a step has to follow: those that wrote what it touches, and those that read
 * what it writes.
 *
 * Where N steps all conflict with M later ones, the N x M pairs are not listed. Past a hundred or
 * so, the first of the later steps stands in for the earlier ones. That orders more than is needed,
 * and keeps the work near linear in the number of steps. */
#ifndef CORE_GRAPH_HAZARDS_H
#define CORE_GRAPH_HAZARDS_H

#include "capture/graph.h"

struct hazards;

/* Call hazards_destroy even if this fails. */
tenon_status hazards_create(const struct graph *graph, struct hazards **hazards);

/* Call for each step in turn. Replaces `found` with earlier steps, which may repeat. */
tenon_status hazards_find(struct hazards *hazards, const struct step *step, uint32_t index,
                          step_list *found);

void hazards_destroy(struct hazards *hazards);

#endif
