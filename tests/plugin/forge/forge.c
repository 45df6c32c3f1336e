#include "plugin/forge/forge.h"

#include "loader/plugin/format.h"
#include "loader/plugin/spelling.h"

#include <elf.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define OR(given, otherwise) ((given) ? (given) : (otherwise))

/* The part of the mould's room that is still free. Notes fill it from the front, and payloads from
 * the back. It is all in one segment, so offsets differ as addresses do. */
typedef struct room {
    char *front, *back;
} room;

/* Gives where the body goes. */
static char *add_note(room *left, const char *owner, uint32_t type, size_t size)
{
    const Elf64_Nhdr header = {(uint32_t)strlen(owner) + 1, (uint32_t)size, type};
    char *body = left->front + sizeof header + 8;
    assert_true(body + size + 2 * sizeof header + 8 < left->back);
    memset(left->front, 0, (size_t)(body - left->front));
    memcpy(left->front, &header, sizeof header);
    memcpy(left->front + sizeof header, owner, header.n_namesz);
    left->front = body + (size + 3) / 4 * 4;
    return body;
}

static void add_unit(room *left, const char *tag, const char *manifest, const char *image)
{
    unit_note note = {.manifest_bytes = strlen(manifest), .binary_bytes = strlen(image)};
    left->back -= unit_binary_offset(note.manifest_bytes) + note.binary_bytes + 1;
    char *body = add_note(left, NOTE_OWNER, NOTE_UNIT, sizeof note + strlen(tag) + 1);
    memcpy(left->back, manifest, note.manifest_bytes + 1);
    memcpy(left->back + unit_binary_offset(note.manifest_bytes), image, note.binary_bytes + 1);
    note.payload_offset = left->back - body;
    note.digest = hash_of(keep("%s%s", manifest, image), note.manifest_bytes + note.binary_bytes);
    memcpy(body, &note, sizeof note);
    memcpy(body + sizeof note, tag, strlen(tag) + 1);
}

static void write_notes(char *start, const forgery *wanted, const char *identity)
{
    char *const end = start + sizeof(Elf64_Nhdr) + sizeof MOULD_OWNER + MOULD_ROOM_BYTES;
    room left = {start, end};
    memcpy(add_note(&left, NOTE_OWNER, NOTE_IDENTITY, strlen(identity) + 1), identity,
           strlen(identity) + 1);
    char tag[TAG_MAX_BYTES + 1];
    for (const char *set = OR(wanted->image_tags, wanted->archs); spelling_next_tag(&set, tag);)
        add_unit(&left, tag, OR(wanted->manifest, ""), OR(wanted->image, tag));
    /* One nameless note covers the rest, payloads and all. */
    const Elf64_Nhdr cover = {.n_descsz = (uint32_t)(end - left.front - sizeof cover)};
    memcpy(left.front, &cover, sizeof cover);
}

static const Elf64_Shdr *find_section(const char *file, uint32_t type)
{
    const Elf64_Shdr *section = (const void *)(file + ((const Elf64_Ehdr *)file)->e_shoff);
    while (section->sh_type != type)
        ++section;
    return section;
}

/* Every hash bucket then leads to the entry alone, whatever its name. */
static void write_symbol(char *file, const char *symbol, bool exports_more)
{
    const Elf64_Shdr *table = find_section(file, SHT_DYNSYM);
    char *names = file + find_section(file, SHT_NULL)[table->sh_link].sh_offset;
    Elf64_Sym *symbols = (void *)(file + table->sh_offset);
    uint32_t *hash = (void *)(file + find_section(file, SHT_HASH)->sh_offset);
    for (uint32_t i = 0; i < table->sh_size / sizeof *symbols; ++i) {
        char *name = names + symbols[i].st_name;
        if (strcmp(name, "tenon_abi_spare") == 0 && !exports_more)
            symbols[i].st_info = ELF64_ST_INFO(STB_LOCAL, STT_OBJECT);
        if (strncmp(name, "tenon_abi_roomy", strlen("tenon_abi_roomy")) != 0)
            continue;
        assert_true(strlen(symbol) <= strlen(name));
        memcpy(name, symbol, strlen(symbol) + 1);
        for (uint32_t bucket = 0; bucket < hash[0]; ++bucket)
            hash[2 + bucket] = i;
        hash[2 + hash[0] + i] = STN_UNDEF;
    }
}

static const char *identity_of(const forgery *it)
{
    char digest[HASH_HEX_BYTES] = "";
    memset(digest, OR(it->digest, 'a'), sizeof digest - 1);
    return keep("format=1\nabi=%s\nname=%s\nbackend=%s\narchs=%s\nversion=%s\ndigest=%s\n"
                "priority=%d\ngpu=%d\n%s",
                it->abi, it->name, it->backend, it->archs, OR(it->version, "1.0"), digest,
                it->priority, !it->serves_no_gpus, OR(it->more_lines, ""));
}

static const char *paths[4096];
static size_t path_count;

static const char *marker_of(size_t serial)
{
    static const char *folder;
    folder = OR(folder, support_folder());
    return keep("%s/%zu", folder, serial);
}

bool forge_has_run(const char *path)
{
    size_t serial = path_count;
    while (serial > 0 && strcmp(paths[serial - 1], path) != 0)
        --serial;
    assert_true(serial > 0);
    return access(marker_of(serial), F_OK) == 0;
}

const char *forge_file(const char *folder, forgery wanted)
{
    wanted.name = OR(wanted.name, BACKEND_PLUGIN_NAME);
    wanted.backend = OR(wanted.backend, "toy");
    wanted.archs = OR(wanted.archs, "t20");
    wanted.abi = OR(wanted.abi, "1.0");
    const char *name =
        OR(wanted.file, keep("%s.%s.%s.so", wanted.name, wanted.backend, wanted.archs));
    assert_true(path_count < COUNT_OF(paths));
    const char *path = paths[path_count++] = keep("%s/%s", folder, name);

    const char *identity = OR(wanted.note, identity_of(&wanted));
    mould_script script = {.does = wanted.does};
    snprintf(script.marker, sizeof script.marker, "%s", marker_of(path_count));
    snprintf(script.note, sizeof script.note, "%s", OR(wanted.answer, identity));
    text symbol = {0};
    spelling_add_symbol(&symbol, (uint32_t)strtoul(wanted.abi, NULL, 10), wanted.name,
                        wanted.backend, OR(wanted.symbol_archs, wanted.archs));

    text file = read_whole(support_path("lib/forge/%s.mould", OR(wanted.mould, "plain")));
    char *owner = memmem(file.data, file.length, MOULD_OWNER, sizeof MOULD_OWNER);
    assert_non_null(owner);
    memcpy(owner + sizeof MOULD_OWNER, &script, sizeof script);
    write_notes(owner + sizeof MOULD_OWNER + MOULD_SCRIPT_BYTES, &wanted, identity);
    write_symbol(file.data, text_string(&symbol), wanted.exports_more);
    write_whole(path, file.data, file.length);
    text_release(&file);
    text_release(&symbol);
    return path;
}
