#include "pages.h"

#include "history.h"

/* A page's record is found as the processor finds a page, through a tree of tables. Addresses have
 * up to 48 bits unless a program asks for more, and then several pages share a record. */
enum {
    TABLE_BITS = 12,
    TABLE_ENTRIES = 1 << TABLE_BITS
};

static page **root[TABLE_ENTRIES];

uint64_t all_unwritten[PAGE_WORDS];

static size_t index_at(uintptr_t address, int level)
{
    return (address / PAGE_BYTES >> level * TABLE_BITS) % TABLE_ENTRIES;
}

static page *find(uintptr_t address)
{
    page **middle = root[index_at(address, 2)];
    page *leaf = middle ? middle[index_at(address, 1)] : NULL;
    return leaf ? &leaf[index_at(address, 0)] : NULL;
}

__attribute__((noinline)) static page *create(uintptr_t address)
{
    page ***middle = &root[index_at(address, 2)];
    if (!*middle)
        *middle = sanitizer_need(calloc(TABLE_ENTRIES, sizeof(page *)));
    page *leaf = sanitizer_need(calloc(TABLE_ENTRIES, sizeof *leaf));
    (*middle)[index_at(address, 1)] = leaf;
    return &leaf[index_at(address, 0)];
}

page *page_at(uintptr_t address)
{
    page *found = find(address);
    return found ? found : create(address);
}

static void replace_bitmap(page *self, uint64_t *bitmap)
{
    if (self->unwritten != all_unwritten)
        free(self->unwritten);
    self->unwritten = bitmap;
}

static uint64_t *bitmap_to_change(page *self)
{
    if (self->unwritten && self->unwritten != all_unwritten)
        return self->unwritten;
    uint64_t *bitmap = sanitizer_need(malloc(sizeof all_unwritten));
    self->unwritten = memset(bitmap, self->unwritten ? 0xff : 0, sizeof all_unwritten);
    return bitmap;
}

void piece_set_written(piece part)
{
    if (!part.page->unwritten)
        return;
    if (part.end - part.begin == PAGE_BYTES) {
        replace_bitmap(part.page, NULL);
        return;
    }
    uint64_t *bitmap = bitmap_to_change(part.page);
    EACH_WORD(word, part)
        bitmap[word] &= ~piece_mask(part, word);
}

void piece_set_unwritten(piece part)
{
    if (part.end - part.begin == PAGE_BYTES) {
        if (!all_unwritten[0])
            memset(all_unwritten, 0xff, sizeof all_unwritten);
        replace_bitmap(part.page, all_unwritten);
        return;
    }
    uint64_t *bitmap = bitmap_to_change(part.page);
    EACH_WORD(word, part)
        bitmap[word] |= piece_mask(part, word);
}

static bool is_unwritten(const page *self, uint32_t byte)
{
    return self->unwritten[byte / 64] >> byte % 64 & 1;
}

/* Carries over each run of unwritten bytes in a piece, whose first byte goes to `to`. */
static void copy_unwritten(uintptr_t to, piece from)
{
    for (piece rest = from; rest.begin < rest.end;) {
        const int first = piece_find(rest, from.page->unwritten);
        if (first < 0)
            return;
        rest.begin = from.page->unwritten == all_unwritten ? rest.end : (uint32_t)first;
        while (rest.begin < rest.end && is_unwritten(from.page, rest.begin))
            ++rest.begin;
        EACH_PIECE(part, done, to + (uint32_t)first - from.begin, rest.begin - (uint32_t)first)
            piece_set_unwritten(part);
    }
}

void pages_copy_written(uintptr_t to, uintptr_t from, uint64_t bytes)
{
    EACH_PIECE(part, done, to, bytes)
        piece_set_written(part);
    EACH_PIECE(part, done, from, bytes) {
        if (part.page->unwritten)
            copy_unwritten(to + done, part);
    }
}

void pages_visit(uintptr_t address, uint64_t bytes, void (*visit)(piece))
{
    for (uintptr_t at = address; at < address + bytes; at += PAGE_BYTES - at % PAGE_BYTES) {
        if (find(at))
            visit(piece_at(at, address + bytes - at));
    }
}

static void free_leaf(page *leaf)
{
    for (page *each = leaf; leaf && each < leaf + TABLE_ENTRIES; ++each) {
        replace_bitmap(each, NULL);
        history_forget((piece){each, 0, PAGE_BYTES});
    }
    free(leaf);
}

void pages_close(void)
{
    for (size_t high = 0; high < TABLE_ENTRIES; ++high) {
        for (size_t middle = 0; root[high] && middle < TABLE_ENTRIES; ++middle)
            free_leaf(root[high][middle]);
        free(root[high]);
        root[high] = NULL;
    }
}
