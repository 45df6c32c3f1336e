#include "submit/describe.h"

#include "base/quote.h"
#include "module/bind.h"

#include <inttypes.h>
#include <stdio.h>

static void describe_launch(const struct kernel *kernel, const tenon_launch_info *info,
                            struct trace_description *to)
{
    char module[TRACE_NAME_BYTES];
    quote_string(module, sizeof module, kernel->module->info.name);
    quote_string(to->name, sizeof to->name, kernel->signature->name);
    to->category = "launch";
    snprintf(to->details, sizeof to->details, "\"module\":\"%s\",\"%s\":%" PRId64, module,
             info->range.group_items == TENON_UNGROUPED ? "items" : "groups", info->range.count);
}

/* A null region is on the host. */
static void describe_move(const char *name, const struct region *target,
                          const struct region *source, struct trace_description *to)
{
    char labels[2][TRACE_NAME_BYTES];
    quote_string(labels[0], TRACE_NAME_BYTES, source ? region_label(source) : "the host");
    quote_string(labels[1], TRACE_NAME_BYTES, target ? region_label(target) : "the host");
    quote_string(to->name, sizeof to->name, name);
    to->category = "copy";
    snprintf(to->details, sizeof to->details, "\"from\":\"%s\",\"to\":\"%s\",\"bytes\":%" PRIu64,
             labels[0], labels[1], (target ? target : source)->bytes);
}

void describe_command(const struct command *command, struct trace_description *description)
{
    switch (command->kind) {
    case COMMAND_LAUNCH:
        describe_launch(command->launch->kernel, &command->launch->info, description);
        break;
    case COMMAND_RELAUNCH:
        describe_launch(command->relaunch.kernel, command->relaunch.info, description);
        break;
    case COMMAND_UPLOAD:
        describe_move("upload", &command->move.to, NULL, description);
        break;
    case COMMAND_DOWNLOAD:
        describe_move("download", NULL, &command->move.from, description);
        break;
    case COMMAND_COPY:
        describe_move("copy", &command->move.to, &command->move.from, description);
        break;
    case COMMAND_REPLAY:
        description->category = "graph";
        quote_string(description->name, sizeof description->name, "replay");
        snprintf(description->details, sizeof description->details, "\"steps\":%" PRIu32,
                 command->replay.steps);
        break;
    default: /* control commands are not traced */
        break;
    }
}

void describe_begin_range(const struct stream *stream, const struct command *command,
                          struct profiler_range *range)
{
    if (command->kind == COMMAND_REPLAY)
        profiler_switch(stream, range, "tenon_graph_replay");
    if (command->kind != COMMAND_LAUNCH && command->kind != COMMAND_RELAUNCH)
        return;
    const struct kernel *kernel =
        command->kind == COMMAND_LAUNCH ? command->launch->kernel : command->relaunch.kernel;
    char name[2 * TRACE_NAME_BYTES];
    snprintf(name, sizeof name, "%s.%s", kernel->module->info.name, kernel->signature->name);
    profiler_switch(stream, range, name);
}
