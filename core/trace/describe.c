#include "trace/describe.h"

#include "base/clock.h"
#include "base/quote.h"
#include "kernel/bind.h"

#include <inttypes.h>
#include <stdio.h>

static void describe_launch(const struct kernel *kernel, const tenon_launch_info *info,
                            struct description *to)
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
                          const struct region *source, struct description *to)
{
    char labels[2][TRACE_NAME_BYTES];
    quote_string(labels[0], TRACE_NAME_BYTES, source ? region_label(source) : "the host");
    quote_string(labels[1], TRACE_NAME_BYTES, target ? region_label(target) : "the host");
    quote_string(to->name, sizeof to->name, name);
    to->category = "copy";
    snprintf(to->details, sizeof to->details, "\"from\":\"%s\",\"to\":\"%s\",\"bytes\":%" PRIu64,
             labels[0], labels[1], (target ? target : source)->bytes);
}

void trace_describe_command(const struct command *command, struct description *description)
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
    }
}

void trace_describe_memory(const char *category, const char *label, uint64_t bytes,
                           struct description *description)
{
    description->category = category;
    quote_string(description->name, sizeof description->name, label);
    snprintf(description->details, sizeof description->details, "\"bytes\":%" PRIu64, bytes);
}

void trace_add_memory(struct physical *physical, int64_t begun,
                      const struct description *description)
{
    char device[TRACE_NAME_BYTES];
    char live[48];
    lock_take(&physical->pool.lock);
    const int64_t now = clock_nanoseconds();
    const uint64_t live_bytes = physical->pool.labels.live_bytes;
    lock_give(&physical->pool.lock);
    quote_string(device, sizeof device, physical_id(physical));
    snprintf(live, sizeof live, "\"live bytes\":%" PRIu64, live_bytes);
    const int track = trace_thread_track();
    trace_add(&(struct trace_event){"X", track, description->category, description->name, begun,
                                    now, description->details});
    trace_add(&(struct trace_event){"C", track, "memory", device, now, now, live});
}
