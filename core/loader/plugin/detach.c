#include "loader/plugin/detach.h"

#include <errno.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

/* A file that Tenon was the first to map. The record stays, so that a thread which lost the race to
 * map it does not copy pages that are in use. */
typedef struct expected {
    struct stat stamp;
    nlink_t threads; /* before its constructors ran */
    bool is_done;
    struct expected *next;
} expected;

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static expected *files;

/* A number that rises with the count of the process's threads. */
static nlink_t count_threads(void)
{
    struct stat tasks;
    return stat("/proc/self/task", &tasks) == 0 ? tasks.st_nlink : 0;
}

/* The link that points to the file's record, or the null at the end of the list. */
static expected **find(const plugin_file *file)
{
    expected **link = &files;
    while (*link && !same_inode(&(*link)->stamp, &file->stamp))
        link = &(*link)->next;
    return link;
}

tenon_status detach_expect(const plugin_file *file)
{
    pthread_mutex_lock(&lock);
    expected **link = find(file);
    if (!*link && (*link = malloc(sizeof **link)))
        **link = (expected){.stamp = file->stamp};
    if (*link)
        (*link)->threads = count_threads();
    const bool noted = *link != NULL;
    pthread_mutex_unlock(&lock);
    return noted ? TENON_OK : FAIL_NO_MEMORY();
}

/* Not memcpy, since AddressSanitizer would report the red zones between the library's variables. */
__attribute__((no_sanitize("address", "thread"))) static void
copy_pages(uint64_t *to, const volatile uint64_t *from, size_t bytes)
{
    for (size_t i = 0; i < bytes / sizeof *to; ++i)
        to[i] = from[i];
}

/* The copy takes the pages' place in one step, so code that runs in them never finds a gap. */
static bool replace_pages(char *start, size_t bytes, int protection)
{
    void *copy = mmap(NULL, bytes, PROT_READ | PROT_WRITE,
                      MAP_PRIVATE | MAP_ANONYMOUS | MAP_POPULATE, -1, 0);
    if (copy == MAP_FAILED)
        return false;
    copy_pages(copy, (const void *)start, bytes);
    if (mprotect(copy, bytes, protection) == 0 &&
        mremap(copy, bytes, bytes, MREMAP_MAYMOVE | MREMAP_FIXED, start) != MAP_FAILED)
        return true;
    munmap(copy, bytes);
    return false;
}

static void replace_segments(const elf_file *elf, char *base)
{
    const uint64_t page = (uint64_t)sysconf(_SC_PAGESIZE);
    const Elf64_Phdr *const end = elf->segments + elf->header.e_phnum;
    for (const Elf64_Phdr *it = elf->segments; it < end; ++it) {
        const uint64_t first = it->p_vaddr / page * page;
        const uint64_t last = (it->p_vaddr + it->p_filesz + page - 1) / page * page;
        const int protection = PROT_READ | (it->p_flags & PF_W ? PROT_WRITE : 0) |
                               (it->p_flags & PF_X ? PROT_EXEC : 0);
        if (it->p_type == PT_LOAD && it->p_filesz > 0 && it->p_flags & PF_R &&
            !replace_pages(base + first, last - first, protection))
            tenon_log("a plugin stays mapped from its file: %s", strerror(errno));
    }
    /* The dynamic linker made these pages read-only once it had relocated them. */
    for (const Elf64_Phdr *it = elf->segments; it < end; ++it) {
        const uint64_t first = it->p_vaddr / page * page;
        if (it->p_type == PT_GNU_RELRO)
            mprotect(base + first, (it->p_vaddr + it->p_memsz) / page * page - first, PROT_READ);
    }
}

/* dlopen knows a library by its inode's number, which must therefore never pass to another file. */
static bool hold_inode(const plugin_file *file)
{
    return mmap(NULL, 1, PROT_NONE, MAP_PRIVATE, file->elf.descriptor, 0) != MAP_FAILED;
}

void detach(const plugin_file *file, char *base)
{
    pthread_mutex_lock(&lock);
    expected *found = *find(file);
    if (found && !found->is_done) {
        found->is_done = true;
        /* A thread that a constructor started could write to a page while it is being copied. */
        if (count_threads() > found->threads)
            tenon_log("a plugin stays mapped from its file: a thread started while it was loaded");
        else if (hold_inode(file))
            replace_segments(&file->elf, base);
    }
    pthread_mutex_unlock(&lock);
}
