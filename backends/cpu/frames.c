#include "frames.h"

/* Smaller frames are left out, or an image of many kernels would seem to need a large stack. */
enum {
    LARGE_FRAME_BYTES = 2048
};

/* No address space holds this. The cap keeps a sum from overflowing. */
static const uint64_t most_bytes = (uint64_t)1 << 48;

static uint64_t add_frame(uint64_t total, uint64_t frame)
{
    if (frame < LARGE_FRAME_BYTES || frame > most_bytes)
        return total;
    return total + frame < most_bytes ? total + frame : most_bytes;
}

/* The ways in which gcc and clang make a frame: a signed constant between two runs of bytes. Those
 * with r11 compute the end of a frame that is too large for one instruction, or that is then
 * touched page by page (-fstack-clash-protection). */
static const struct prologue {
    const char *before;
    size_t constant_bytes;
    const char *after;
    size_t most_between; /* bytes of other instructions that gcc may schedule before `after` */
    bool is_negated;
} prologues[] = {
    {"\x48\x81\xec", 4, "", 0, false},             /* sub rsp, N */
    {"\x49\x89\xe3\x49\x81\xeb", 4, "", 0, false}, /* mov r11, rsp; sub r11, N */
    {"\x4c\x8d\x9c\x24", 4, "", 0, true},          /* lea r11, [rsp - N] */
    {"\x49\xbb", 8, "\x4c\x01\xdc", 256, true},    /* mov r11, -N; add rsp, r11 */
    {"\x49\xbb", 8, "\x49\x01\xe3", 256, true},    /* mov r11, -N; add r11, rsp */
    {"\x48\xb8", 8, "\x48\x29\xc4", 0, false},     /* mov rax, N; sub rsp, rax */
    {"\xb8", 4, "\x48\x29\xc4", 0, false},         /* mov eax, N; sub rsp, rax */
};

/* A constant with the other sign moves up the stack, as "lea r11, [rsp + N]" does to reach a
 * variable. It gives more than most_bytes, which is no frame. */
static uint64_t frame_of(const struct prologue *form, const unsigned char *constant)
{
    uint64_t value = 0;
    memcpy(&value, constant, form->constant_bytes);
    /* "mov eax, N" fills the upper half with zeros, and the others with the sign. */
    if (form->constant_bytes == sizeof(int32_t) && form->after[0] == '\0')
        value = (uint64_t)(int64_t)(int32_t)value;
    return form->is_negated ? -value : value;
}

static bool is_completed(const struct prologue *form, const unsigned char *constant, size_t left)
{
    if (left < form->constant_bytes)
        return false;
    left -= form->constant_bytes;
    const size_t after = strlen(form->after);
    const size_t reach = form->most_between + after;
    return memmem(constant + form->constant_bytes, left < reach ? left : reach, form->after, after);
}

/* Instructions are not decoded, so other bytes may pass for a prologue. That only costs addresses.
 */
static uint64_t x86_frames(tenon_bytes code)
{
    const unsigned char *const end = code.at + code.size;
    uint64_t total = 0;
    for (size_t i = 0; i < sizeof prologues / sizeof *prologues; ++i) {
        const struct prologue *form = &prologues[i];
        const size_t before = strlen(form->before);
        for (const unsigned char *at = code.at;
             (at = memmem(at, (size_t)(end - at), form->before, before));) {
            at += before;
            if (is_completed(form, at, (size_t)(end - at)))
                total = add_frame(total, frame_of(form, at));
        }
    }
    return total;
}

/* Arm's encoding of a bit mask: `count` ones, from 1 to 64, rotated to the right. */
static uint64_t run_of_ones(unsigned count, unsigned rotation)
{
    const uint64_t ones = UINT64_MAX >> (64 - count);
    return ones >> rotation | ones << (-rotation & 63);
}

/* gcc builds a large frame's size in a register, 16 bits at a time. clang subtracts at most 16 MiB
 * at a time, from sp or from the register that is to hold the frame's end. */
static uint64_t arm_frames(tenon_bytes code)
{
    uint64_t registers[32] = {0};
    uint64_t total = 0;
    uint32_t frame_end = 31; /* the register that was last computed from sp */
    for (tenon_bytes part; tenon_bytes_take(&code, sizeof(uint32_t), &part);) {
        uint32_t word;
        memcpy(&word, part.at, sizeof word);
        const unsigned shift = 16 * (word >> 21 & 3);
        const uint64_t bits = (uint64_t)(word >> 5 & 0xffff) << shift;
        uint64_t *target = &registers[word & 31];
        const uint32_t source = word >> 5 & 31;
        if ((word & 0xff800000) == 0xd2800000) { /* movz */
            *target = bits;
        } else if ((word & 0xff800000) == 0xf2800000) { /* movk */
            *target = (*target & ~((uint64_t)0xffff << shift)) | bits;
        } else if ((word & 0xffc003e0) == 0xb24003e0) { /* mov of one run of ones, as an orr */
            *target = run_of_ones(1 + (word >> 10 & 63), word >> 16 & 63);
        } else if ((word & 0xff800000) == 0xd1000000 && (source == 31 || source == frame_end)) {
            /* sub any, sp or the frame's end, N, perhaps times 4096 */
            total = add_frame(total, (uint64_t)(word >> 10 & 0xfff) << 12 * (word >> 22 & 1));
            frame_end = word & 31;
        } else if ((word & 0xffe0ffe0) == 0xcb2063e0) { /* sub any, sp, register */
            total = add_frame(total, registers[word >> 16 & 31]);
        }
    }
    return total;
}

uint64_t cpu_frames_bytes(uint16_t machine, tenon_bytes code)
{
    return machine == EM_AARCH64 ? arm_frames(code) : x86_frames(code);
}
