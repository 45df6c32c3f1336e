/* tenon-generate: the steps of building a plugin that are the same for every backend. */
#include "verbs.h"

#include "base/error.h"

#include <stdio.h>
#include <string.h>

static const char usage[] =
    "usage: tenon-generate unit stem=STEM source=FILE entries=STYLE output=FILE "
    "[foreign=FOLDER]...\n"
    "       tenon-generate pack stem=STEM name=NAME backend=NAME archs=SET version=VERSION\n"
    "                           [priority=N gpu=0|1] [source=FILE]...\n"
    "                           (tag=TAG (unit=STEM | override=STEM)...)...\n"
    "       tenon-generate embed output=FILE (folder=FOLDER header=NAME...)...\n"
    "\n"
    "unit reads STEM.i, the source as preprocessed with -DTN_DEVICE -DTN_RECORDS. It writes the "
    "text\n"
    "that the backend compiles into STEM.image, and STEM.records, STEM.digests and the depfile "
    "STEM.d.\n"
    "Files under a foreign folder are left out of the digest of the sources.\n"
    "\n"
    "pack reads those of each unit, and writes the plugin's source STEM.c, which embeds "
    "STEM.payload.\n"
    "Each source= adds a file to the digest.\n"
    "\n"
    "embed writes a source that holds the headers, for a backend's run-time compiler.\n";

enum {
    EXIT_USAGE = 2,
    MAX_KEYS = 8
};

typedef struct verb {
    const char *name;
    tenon_status (*run)(settings given);
    const char *mandatory[MAX_KEYS], *optional[MAX_KEYS];
} verb;

static const verb verbs[] = {
    {"unit", verb_unit, {"stem", "source", "entries", "output"}, {"foreign"}},
    {"pack",
     verb_pack,
     {"stem", "name", "backend", "archs", "version"},
     {"priority", "gpu", "source", "tag", "unit", "override"}},
    {"embed", verb_embed, {"output"}, {"folder", "header"}},
};

const char *setting_value(const char *setting, const char *key)
{
    const size_t length = strlen(key);
    return strncmp(setting, key, length) == 0 && setting[length] == '=' ? setting + length + 1
                                                                        : NULL;
}

const char *settings_find(settings given, const char *key)
{
    while (*given && !setting_value(*given, key))
        ++given;
    return *given ? setting_value(*given, key) : NULL;
}

static bool has_key(const char *setting, const char *const *keys)
{
    while (*keys && !setting_value(setting, *keys))
        ++keys;
    return *keys;
}

static int refuse_usage(const char *problem, const char *word)
{
    fprintf(stderr, "tenon-generate: %s \"%s\"\n%s", problem, word, usage);
    return EXIT_USAGE;
}

static int run(const verb *chosen, settings given)
{
    for (settings each = given; *each; ++each) {
        if (!has_key(*each, chosen->mandatory) && !has_key(*each, chosen->optional))
            return refuse_usage("unknown setting", *each);
    }
    for (const char *const *key = chosen->mandatory; *key; ++key) {
        if (!settings_find(given, *key))
            return refuse_usage("missing setting", *key);
    }
    const tenon_status status = chosen->run(given);
    /* A fault in a source begins with its file and line, for editors to follow. */
    if (status != TENON_OK)
        fprintf(stderr, "%s%s\n",
                status == TENON_ERROR_SIGNATURE ? "" : "tenon-generate: ", tenon_last_error());
    return status != TENON_OK;
}

int main(int count, char **arguments)
{
    const char *name = count > 1 ? arguments[1] : "";
    if (strcmp(name, "--help") == 0)
        return fputs(usage, stdout) < 0;
    for (size_t i = 0; i < sizeof verbs / sizeof *verbs; ++i) {
        if (strcmp(name, verbs[i].name) == 0)
            return run(&verbs[i], (settings)arguments + 2);
    }
    return refuse_usage("unknown verb", name);
}
