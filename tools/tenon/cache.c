#include "output.h"
#include "verb.h"

#include <inttypes.h>

enum {
    TRIM,
    CLEAR
};

static void write_json(const tenon_cache_info *now, const tenon_cache_info *removed)
{
    json_open(NULL, '{');
    json_string("folder", now->folder);
    json_integer("entries", (int64_t)now->entries);
    json_integer("bytes", (int64_t)now->bytes);
    json_integer("limit_bytes", (int64_t)now->limit_bytes);
    json_integer("removed_entries", (int64_t)removed->entries);
    json_integer("removed_bytes", (int64_t)removed->bytes);
    json_close('}');
}

static void print_count(const char *heading, const tenon_cache_info *of)
{
    printf("%-9s%" PRIu64 " %s, %" PRIu64 " bytes\n", heading, of->entries,
           of->entries == 1 ? "entry" : "entries", of->bytes);
}

static void write_text(const tenon_cache_info *now, const tenon_cache_info *removed)
{
    printf("folder   ");
    print_safely(stdout, now->folder);
    printf("\nlimit    %" PRIu64 " bytes%s\n", now->limit_bytes,
           now->limit_bytes ? "" : ": the cache is off");
    if (removed)
        print_count("removed", removed);
    print_count("holds", now);
}

static int run(const request *asked)
{
    const bool removes = asked->values[TRIM] || asked->values[CLEAR];
    if (asked->values[TRIM] && asked->values[CLEAR])
        return refuse_usage(asked->verb, "--trim and --clear exclude each other");
    tenon_cache_info before;
    tenon_status status = tenon_cache_describe(&before);
    tenon_cache_info now = before;
    if (status == TENON_OK && removes)
        status = tenon_cache_trim(asked->values[TRIM] ? before.limit_bytes : 0);
    if (status == TENON_OK && removes)
        status = tenon_cache_describe(&now);
    if (status != TENON_OK)
        return report_failure(asked, status, tenon_last_error());

    /* Other processes may have added entries meanwhile. */
    const tenon_cache_info removed = {
        .entries = before.entries > now.entries ? before.entries - now.entries : 0,
        .bytes = before.bytes > now.bytes ? before.bytes - now.bytes : 0};
    if (asked->json)
        write_json(&now, &removed);
    else
        write_text(&now, removes ? &removed : NULL);
    return EXIT_DONE;
}

const verb cache_verb = {
    .name = "cache",
    .summary = "shows, trims or clears the compile cache",
    .details = "The cache is in TENON_CACHE_DIR, else $XDG_CACHE_HOME/tenon, else ~/.cache/tenon.\n"
               "Its limit is TENON_CACHE_BYTES, such as 200M. Only Tenon's own entries are ever\n"
               "removed, and that is safe while other processes use them.",
    .options =
        {
            [TRIM] = {"trim", NULL, "removes the least recently used entries, down to the limit",
                      false},
            [CLEAR] = {"clear", NULL, "removes every entry", false},
        },
    .run = run,
};
