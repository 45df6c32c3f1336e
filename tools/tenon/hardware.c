#include "hardware.h"

#include <dirent.h>
#include <limits.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum {
    PCI_DISPLAY = 0x03,
    PCI_ACCELERATOR = 0x12
};

/* A container may have the driver's device file without the PCI bus. */
static const struct maker {
    const char *name;
    unsigned long pci_vendor;
    const char *device_file, *backend;
    const char *marks[2]; /* of its products' names, as other backends give them */
} makers[HARDWARE_MAX_WARNINGS] = {
    {"NVIDIA", 0x10de, "dev/nvidiactl", "cuda", {"NVIDIA", "Tesla"}},
    {"AMD", 0x1002, "dev/kfd", "hip", {"AMD", "gfx"}},
};

static unsigned long read_number(const char *bus, const char *device, const char *name)
{
    char path[PATH_MAX];
    char line[32] = "";
    if (snprintf(path, sizeof path, "%s/%s/%s", bus, device, name) >= PATH_MAX)
        return 0;
    FILE *file = fopen(path, "r");
    const bool has_line = file && fgets(line, sizeof line, file);
    if (file)
        fclose(file);
    return has_line ? strtoul(line, NULL, 16) : 0;
}

static bool is_present(const char *root, const struct maker *maker)
{
    char path[PATH_MAX];
    snprintf(path, sizeof path, "%s/%s", root, maker->device_file);
    bool found = access(path, F_OK) == 0;
    snprintf(path, sizeof path, "%s/sys/bus/pci/devices", root);
    DIR *bus = opendir(path);
    for (const struct dirent *entry; bus && !found && (entry = readdir(bus));) {
        if (read_number(path, entry->d_name, "vendor") != maker->pci_vendor)
            continue;
        const unsigned long kind = read_number(path, entry->d_name, "class") >> 16;
        found = kind == PCI_DISPLAY || kind == PCI_ACCELERATOR;
    }
    if (bus)
        closedir(bus);
    return found;
}

static bool is_served(const tenon_survey_result *survey, const struct maker *maker)
{
    for (size_t i = 0; i < survey->device_count; ++i) {
        const tenon_device_info *device = survey->devices[i]->info;
        if (device->kind == TENON_DEVICE_GPU &&
            (strcmp(device->backend, maker->backend) == 0 ||
             strstr(device->name, maker->marks[0]) || strstr(device->name, maker->marks[1])))
            return true;
    }
    return false;
}

static bool is_installed(const tenon_survey_result *survey, const char *backend)
{
    for (size_t i = 0; i < survey->backend_count; ++i) {
        if (strcmp(survey->backends[i]->name, backend) == 0)
            return true;
    }
    return false;
}

hardware_warnings hardware_find_unserved(const char *root, const tenon_survey_result *survey)
{
    hardware_warnings found = {0};
    for (const struct maker *it = makers; it < makers + HARDWARE_MAX_WARNINGS; ++it) {
        if (is_served(survey, it) || !is_present(root, it))
            continue;
        snprintf(found.text[found.count++], HARDWARE_WARNING_BYTES,
                 "this machine has an %s GPU that no installed backend serves: the %s backend %s",
                 it->name, it->backend,
                 is_installed(survey, it->backend) ? "lists no device" : "is not installed");
    }
    return found;
}
