/* A graph in Graphviz's DOT language. It uses only what the graph copied, so it can show one whose
 * buffers or kernels are gone. */
#include "base/file.h"
#include "base/quote.h"
#include "capture/graph.h"

#include <inttypes.h>

/* Appends a name, escaped and cut short: Graphviz interprets backslashes and HTML entities in a
 * label, and fails on very long strings. */
static void add_name(text *to, const char *name)
{
    char quoted[256];
    quote_string(quoted, sizeof quoted, name);
    for (const char *c = quoted; *c; ++c)
        text_append(to, *c == '&' ? "&amp;" : c, *c == '&' ? 5 : 1);
}

static void add_accesses(text *to, const struct graph *graph, const struct step *step, bool writes)
{
    const char *before = writes ? "\\nwrites " : "\\nreads ";
    for (uint32_t i = 0; i < step->access_count; ++i) {
        const struct step_access *access = &step->accesses[i];
        if (access->writes != writes || access->resource == MAP_ABSENT)
            continue;
        text_add(to, "%s", before);
        add_name(to, graph->resources.at[access->resource].name);
        before = ", ";
    }
}

static void add_step(text *to, const struct graph *graph, uint32_t index)
{
    const struct step *step = graph->steps.at[index];
    text_add(to, "  step%" PRIu32 " [label=\"%" PRIu32 ": ", index + 1, index + 1);
    if (step_is_copy(step)) {
        text_add(to, "copy");
    } else if (step->fill.type) {
        text_add(to, "fill");
    } else {
        add_name(to, graph->resources.at[step->kernel_resource].module);
        text_add(to, ".");
        add_name(to, graph->resources.at[step->kernel_resource].name);
    }
    add_accesses(to, graph, step, false);
    add_accesses(to, graph, step, true);
    text_add(to, "\"];\n");
    for (uint32_t i = step->edge_count; i-- > 0;)
        text_add(to, "  step%" PRIu32 " -> step%" PRIu32 ";\n",
                 graph->edges.at[step->first_edge + i] + 1, index + 1);
}

static void add_section(text *to, const struct section *section, uint32_t index)
{
    text_add(to, "  subgraph cluster%" PRIu32 " { label=\"", index);
    add_name(to, section->name);
    text_add(to, "\";");
    for (uint32_t i = section->first; i < section->end; ++i)
        text_add(to, " step%" PRIu32 ";", i + 1);
    text_add(to, " }\n");
}

tenon_status tenon_graph_export(tenon_graph *graph, const char *path)
{
    RESOLVE(graph, self, HANDLE_GRAPH, graph);
    REQUIRE(path);
    text dot = {0};
    text_add(&dot, "digraph tenon {\n  node [shape=box];\n");
    for (uint32_t i = 0; i < self->steps.count; ++i)
        add_step(&dot, self, i);
    for (uint32_t i = 0; i < self->sections.count; ++i)
        add_section(&dot, &self->sections.at[i], i);
    text_add(&dot, "}\n");
    const tenon_status status =
        dot.failed ? FAIL_NO_MEMORY() : file_write(path, dot.data, dot.length);
    text_release(&dot);
    return status == TENON_ERROR_NOT_FOUND ? TENON_ERROR_IO : status;
}
