/* The table, and the JSON. Rows are printed as they come. */
#include "harness/harness.h"

#include <inttypes.h>
#include <stdio.h>

static FILE *json; /* or null */
static size_t rows;

static void print_json_string(const char *text)
{
    fputc('"', json);
    for (const unsigned char *c = (const unsigned char *)text; *c; ++c) {
        if (*c < ' ' || *c > '~' || *c == '"' || *c == '\\')
            fprintf(json, "\\u%04x", *c);
        else
            fputc(*c, json);
    }
    fputc('"', json);
}

void report_begin(const tenon_device_info *device, FILE *json_file)
{
    json = json_file;
    if (json != stdout) {
        printf("%s: %s (%s), %" PRIu32 " compute units\n", device->id, device->name, device->arch,
               device->compute_units);
        printf("%-36s %10s %24s %24s %7s  %-13s %s\n", "row", "size", "Tenon", "baseline", "speed",
               "target", "against");
    }
    if (json) {
        fprintf(json,
                "{\"version\": \"%s\", \"backend\": \"%s\", \"arch\": \"%s\", \"compute_units\": "
                "%" PRIu32 ", \"device\": ",
                tenon_version(), device->backend, device->arch, device->compute_units);
        print_json_string(device->name);
        fputs(", \"rows\": [", json);
    }
}

static bool is_met(const result *row)
{
    return (row->target == 0 || row->ratio >= row->target) &&
           (row->limit == 0 || row->tenon.seconds <= row->limit) &&
           row->memory <= row->memory_limit;
}

static void print_json_timing(const char *key, timing time)
{
    fprintf(json, ", \"%s\": {\"seconds\": %.5g, \"spread\": %.3g, \"bytes\": %.17g}", key,
            time.seconds, time.spread, time.bytes);
}

static void print_json(const result *row)
{
    fprintf(json, "%s\n{\"name\": ", rows ? "," : "");
    print_json_string(row->name);
    fprintf(json, ", \"size\": %" PRId64, row->size);
    print_json_timing("tenon", row->tenon);
    if (row->baseline.seconds > 0) {
        print_json_timing("baseline", row->baseline);
        fprintf(json, ", \"speed\": %.4g, \"against\": ", row->ratio);
        print_json_string(row->baseline_name);
    }
    if (row->target > 0)
        fprintf(json, ", \"target\": %.4g", row->target);
    if (row->limit > 0)
        fprintf(json, ", \"limit_seconds\": %.4g", row->limit);
    if (row->memory_limit > 0)
        fprintf(json, ", \"memory\": %.3g, \"limit_memory\": %.3g", row->memory, row->memory_limit);
    if (row->target > 0 || row->limit > 0)
        fprintf(json, ", \"met\": %s", is_met(row) ? "true" : "false");
    fputc('}', json);
}

static int format_seconds(char *to, size_t room, double seconds)
{
    static const char *const units[] = {"s", "ms", "us", "ns"};
    size_t unit = 0;
    for (; unit < 3 && seconds < 1; ++unit)
        seconds *= 1000;
    return snprintf(to, room, "%.4g %s", seconds, units[unit]);
}

static void print_cell(timing time)
{
    char cell[64] = "";
    if (time.seconds > 0) {
        int used = format_seconds(cell, 24, time.seconds);
        if (time.bytes > 0)
            used += snprintf(cell + used, 20, " %.4g GB/s", 1e-9 * time.bytes / time.seconds);
        snprintf(cell + used, 12, " ~%.0f%%", 100 * time.spread);
    }
    printf(" %24s", cell);
}

static void print_line(const result *row)
{
    char speed[16] = "";
    char goal[24] = "";
    if (row->baseline.seconds > 0)
        snprintf(speed, sizeof speed, "%.3fx", row->ratio);
    if (row->target > 0)
        snprintf(goal, sizeof goal, "%.3gx", row->target);
    if (row->limit > 0)
        format_seconds(goal, sizeof goal, row->limit);
    printf("%-36s %10" PRId64, row->name, row->size);
    print_cell(row->tenon);
    print_cell(row->baseline);
    const char *verdict = is_met(row) ? "met" : "MISSED";
    printf(" %7s  %-6s %-6s %s", speed, goal, goal[0] ? verdict : "", row->baseline_name);
    if (row->memory_limit > 0)
        printf("in %.2fx the buffers' memory, of at most %.3gx", row->memory, row->memory_limit);
    putchar('\n');
}

void report_row(const result *row)
{
    if (json)
        print_json(row);
    if (json != stdout)
        print_line(row);
    ++rows;
    fflush(NULL);
}

size_t report_end(void)
{
    if (json)
        bench_verify(fputs("\n]}\n", json) >= 0 && fflush(json) == 0, "cannot write the JSON");
    return rows;
}
