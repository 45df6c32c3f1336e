#include "capacity.h"

#include <limits.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* The two versions of control groups. */
typedef struct hierarchy {
    const char *controller; /* as /proc/self/cgroup names it */
    const char *mount;
    const char *limit_file, *usage_file;
    const char *reclaimable_key; /* in memory.stat: cached files, which give way to allocations */
} hierarchy;

static const hierarchy hierarchies[] = {
    {"", "/sys/fs/cgroup", "memory.max", "memory.current", "inactive_file "},
    {"memory", "/sys/fs/cgroup/memory", "memory.limit_in_bytes", "memory.usage_in_bytes",
     "total_inactive_file "},
};

static uint64_t smaller(uint64_t a, uint64_t b)
{
    return a < b ? a : b;
}

static FILE *open_in(const char *folder, const char *name)
{
    char path[PATH_MAX];
    const int length = snprintf(path, sizeof path, "%s/%s", folder, name);
    return length > 0 && length < PATH_MAX ? fopen(path, "re") : NULL;
}

/* The number after `key` on the first line that starts with it. */
static uint64_t read_number(const char *folder, const char *name, const char *key, uint64_t absent)
{
    FILE *file = open_in(folder, name);
    if (!file)
        return absent;
    char line[256];
    bool found = false;
    while (!found && fgets(line, sizeof line, file))
        found = strncmp(line, key, strlen(key)) == 0;
    (void)fclose(file);
    if (!found)
        return absent;
    char *end = NULL;
    const uint64_t number = strtoull(line + strlen(key), &end, 10);
    return end == line + strlen(key) ? absent : number;
}

static void limit_by_group(cpu_capacity *capacity, const hierarchy *kind, const char *folder)
{
    const uint64_t limit = read_number(folder, kind->limit_file, "", UINT64_MAX);
    if (limit == UINT64_MAX)
        return;
    uint64_t used = read_number(folder, kind->usage_file, "", 0);
    used -= smaller(used, read_number(folder, "memory.stat", kind->reclaimable_key, 0));
    capacity->total_bytes = smaller(capacity->total_bytes, limit);
    capacity->available_bytes = smaller(capacity->available_bytes, limit - smaller(limit, used));
}

/* A container may see its own group at the mount point, under no name. The walk ends there. */
static void limit_by_lineage(cpu_capacity *capacity, const char *root, const hierarchy *kind,
                             const char *group)
{
    char folder[PATH_MAX];
    const size_t top = strlen(root) + strlen(kind->mount);
    const int length = snprintf(folder, sizeof folder, "%s%s%s/", root, kind->mount, group);
    if (length < 0 || length >= PATH_MAX)
        return;
    for (char *slash = NULL; (slash = strrchr(folder + top, '/'));) {
        *slash = '\0';
        limit_by_group(capacity, kind, folder);
    }
}

/* Each line is "number:controller:group". */
static void limit_by_groups(cpu_capacity *capacity, const char *root)
{
    FILE *file = open_in(root, "proc/self/cgroup");
    if (!file)
        return;
    char line[PATH_MAX];
    while (fgets(line, sizeof line, file)) {
        char *group = line;
        (void)strsep(&group, ":");
        const char *controller = strsep(&group, ":");
        if (!group)
            continue;
        group[strcspn(group, "\n")] = '\0';
        for (size_t i = 0; i < sizeof hierarchies / sizeof *hierarchies; ++i)
            if (strcmp(controller, hierarchies[i].controller) == 0)
                limit_by_lineage(capacity, root, &hierarchies[i], group);
    }
    (void)fclose(file);
}

static uint64_t machine_bytes(const char *root, const char *key, int pages_name)
{
    const uint64_t without_proc = (uint64_t)sysconf(pages_name) * (uint64_t)sysconf(_SC_PAGESIZE);
    return read_number(root, "proc/meminfo", key, without_proc / 1024) * 1024;
}

cpu_capacity cpu_capacity_read(const char *root)
{
    cpu_capacity capacity = {
        .total_bytes = machine_bytes(root, "MemTotal:", _SC_PHYS_PAGES),
        .available_bytes = machine_bytes(root, "MemAvailable:", _SC_AVPHYS_PAGES),
    };
    limit_by_groups(&capacity, root);
    return capacity;
}
