#include "access.h"

#include "report.h"
#include "shortcut.h"

/* A further kind of access, which is an atomic one to all but check_change. */
enum {
    ACCESS_ADD = ACCESS_KINDS
};

/* Of the running kernel. */
static const checked_kernel *running;
static uintptr_t stack_top; /* its frames and arguments lie below this */
static int marks;
static bool has_added_outside;

static uint32_t site_of(const void *return_address)
{
    return (uint32_t)((uintptr_t)return_address - running->image->address);
}

/* Whether some bytes hold a saved frame pointer or a return address. The two lie together. */
static bool meets_frame_record(void *const *frame, uintptr_t address, size_t bytes)
{
    while ((uintptr_t)frame < address + bytes) {
        if ((uintptr_t)(frame + 2) > address)
            return true;
        if ((uintptr_t)*frame <= (uintptr_t)frame)
            break;
        frame = *frame;
    }
    return false;
}

static void check_written(const access_info *made, piece part, uintptr_t page_address)
{
    const object *in = made->object;
    for (int byte; (byte = piece_find(part, part.page->unwritten)) >= 0;) {
        const uint64_t offset = page_address + (uint64_t)byte - in->address;
        if (!in->element.is_padding || !in->element.is_padding[offset % in->element.bytes])
            report_unwritten(made, (int64_t)offset);
        part.begin = (uint32_t)byte + 1;
        if (part.begin == part.end)
            return;
    }
}

static void check_order(const access_info *made, piece part, uintptr_t page_address)
{
    const object *in = made->object;
    const bool is_shared = in->kind == OBJECT_SHARED;
    earlier_access earlier;
    if (in->may_race && !here.is_finishing &&
        races_note(part, made->kind, made->site, is_shared ? here.shared_since : 1, &earlier))
        report_race(made, (int64_t)(page_address + (uint64_t)earlier.byte - in->address), &earlier);
    int byte = 0;
    const use *rival = is_shared ? NULL : history_note(part, made->kind, made->site, &byte);
    if (rival)
        report_streams(made, (int64_t)(page_address + (uint64_t)byte - in->address), rival);
}

/* An atomic add outside the loops is right only if it adds the thread's own part of a sum, which is
 * zero until the thread has made a visit. */
static void check_add_outside(const access_info *made, int64_t offset)
{
    if (here.is_idle || (here.loop == TN_LOOP_GROUPS && !here.has_items_behind))
        report_update_outside(made, offset);
    has_added_outside |= here.loop == TN_LOOP_NONE;
}

static void check_change(const access_info *made, int64_t offset, bool adds)
{
    const object *in = made->object;
    if (in->is_const)
        report_const(made, offset);
    if (!loops_are_outside() || here.is_finishing)
        return;
    if (in->kind == OBJECT_RESULT || in->kind == OBJECT_MAILBOX) {
        /* The other runs have set the result. */
        if (here.is_idle)
            sanitizer_stop(TENON_OK);
    } else if (adds) {
        check_add_outside(made, offset);
    } else if (made->kind == ACCESS_WRITE && !(marks & TN_MARK_RACE)) {
        report_update_outside(made, offset);
    }
}

static void check_object(const access_info *made, uint64_t offset, size_t bytes, bool adds,
                         const void *caller)
{
    const object *in = made->object;
    if (made->kind != ACCESS_READ)
        check_change(made, (int64_t)offset, adds);
    if (in->kind == OBJECT_MAILBOX || here.is_idle)
        return;
    const uintptr_t address = in->address + offset;
    EACH_PIECE(part, done, address, bytes) {
        const uintptr_t page_address = address + done - part.begin;
        if (!(marks & TN_MARK_RACE))
            check_order(made, part, page_address);
        if (!(marks & TN_MARK_RACE) && !here.is_finishing && made->kind != ACCESS_ATOMIC)
            shortcut_keep(caller, made->site, made->kind, in, offset + done, part);
        if (!part.page->unwritten)
            continue;
        if (made->kind != ACCESS_WRITE && !(marks & TN_MARK_UNWRITTEN))
            check_written(made, part, page_address);
        if (made->kind != ACCESS_READ)
            piece_set_written(part);
    }
}

__attribute__((noinline)) static void check_elsewhere(uintptr_t address, size_t bytes, int kind,
                                                      const void *caller)
{
    const uint32_t site = site_of(caller);
    const bool adds = kind == ACCESS_ADD;
    access_info made = {running, objects_find(address, bytes, site, kind != ACCESS_READ), site,
                        adds ? ACCESS_ATOMIC : kind};
    if (made.object) {
        check_object(&made, address - made.object->begin, bytes, adds, caller);
    } else if (!image_holds(running->image, address, bytes)) {
        made.object = objects_guess(address, site);
        report_outside(&made, address, bytes, stack_top);
    } else if (kind != ACCESS_READ) {
        report_const(&made, 0);
    }
}

__attribute__((noinline)) static void check_access(const volatile void *pointer, size_t bytes,
                                                   int kind, const void *caller)
{
    void *const *frame = __builtin_frame_address(0);
    const uintptr_t address = (uintptr_t)pointer;
    const bool is_private = address >= (uintptr_t)frame && address < stack_top &&
                            bytes <= stack_top - address &&
                            (kind == ACCESS_READ || !meets_frame_record(frame, address, bytes));
    if (bytes == 0)
        return;
    const private_object *overrun = is_private ? private_find_overrun(address, bytes) : NULL;
    if (overrun)
        report_private(&(access_info){running, NULL, site_of(caller), kind}, address, bytes,
                       overrun);
    if (!is_private)
        check_elsewhere(address, bytes, kind, caller);
}

static void check_read(const volatile void *pointer, size_t bytes, const void *caller)
{
    if (!shortcut_take(caller, ACCESS_READ, (uintptr_t)pointer, bytes))
        check_access(pointer, bytes, ACCESS_READ, caller);
}

static void check_write(const volatile void *pointer, size_t bytes, const void *caller)
{
    if (!shortcut_take(caller, ACCESS_WRITE, (uintptr_t)pointer, bytes))
        check_access(pointer, bytes, ACCESS_WRITE, caller);
}

static void check_atomic(const volatile void *pointer, size_t bytes, int adds, const void *caller)
{
    check_access(pointer, bytes, adds ? ACCESS_ADD : ACCESS_ATOMIC, caller);
}

/* Finds the variable that holds a byte, and gives the words for its kind, or null. */
static const char *find_variable(uintptr_t address, private_object *found)
{
    const private_object *own = private_find(address);
    if (own) {
        *found = *own;
        return own->name ? "private variable" : NULL;
    }
    const object *shared = objects_find_shared(address);
    if (shared) {
        *found = (private_object){shared->begin, shared->bytes, shared->name, 0};
        return "TN_SHARED array";
    }
    const uintptr_t image = running->image->address;
    const constant_table *table =
        image_holds(running->image, address, 1)
            ? debug_info_find_table(running->image->source, address - image)
            : NULL;
    if (table)
        *found = (private_object){image + table->offset, table->bytes, table->name, 0};
    return table ? "table" : NULL;
}

/* Catches an overrun from one array into its neighbour, which the access alone would not show. */
static void check_subscript(const volatile void *pointer, int64_t index, size_t element_bytes,
                            const char *name, const void *caller)
{
    const uintptr_t from = (uintptr_t)pointer, address = from + (uint64_t)index * element_bytes;
    private_object array;
    /* With a negative index, the pointer may be the end of its array. */
    const char *kind = find_variable(from - (index < 0), &array);
    if (!kind && index < 0 && private_find_overrun(from - 1, 1))
        kind = find_variable(from, &array);
    if (kind && address - array.begin >= array.bytes)
        report_subscript(running, site_of(caller), name, index, &array, from, kind);
}

static void begin_loop(int kind, const char *names, const int64_t extents[3], const void *site)
{
    loops_begin(kind, names, extents, site_of(site));
}

static int add_marks(int added)
{
    const int earlier = marks;
    marks |= added;
    return earlier;
}

static void restore_marks(int earlier)
{
    marks = earlier;
}

static void refuse_index(const char *array_type, int64_t index, const void *site)
{
    report_index(running, site_of(site), array_type, index);
}

static void refuse_division(int is_by_zero, const void *site)
{
    report_division(running, site_of(site), is_by_zero);
}

const tn_checks kernel_checks = {
    .read = check_read,
    .write = check_write,
    .atomic = check_atomic,
    .declare = private_declare,
    .declare_gap = private_declare_gap,
    .subscript = check_subscript,
    .loop_begin = begin_loop,
    .loop_next = loops_next,
    .loop_index = loops_index,
    .barrier = loops_barrier,
    .marks_add = add_marks,
    .marks_restore = restore_marks,
    .bad_index = refuse_index,
    .bad_division = refuse_division,
};

/* The entry reads its arguments like any other memory, so they are put on the stack, right above
 * its frame. AddressSanitizer would move them elsewhere. */
__attribute__((noinline, no_sanitize_address)) bool
access_run_kernel(const checked_kernel *kernel, const void *block, tn_share mine)
{
    const size_t block_bytes = kernel->signature->block_bytes;
    const size_t bytes = sizeof(tn_share) + block_bytes;
    tn_share *share = __builtin_alloca(bytes);
    *share = mine;
    memcpy(share + 1, block, block_bytes);
    running = kernel;
    stack_top = (uintptr_t)share + bytes;
    private_start(stack_top);
    marks = 0;
    shortcuts_clear();
    has_added_outside = false;
    loops_start(mine);
    kernel->plain->entry(share + 1, share);
    return has_added_outside;
}
