/* What the forge writes into a copy of the mould, to say how that plugin behaves. */
#ifndef TESTS_PLUGIN_FORGE_SCRIPT_H
#define TESTS_PLUGIN_FORGE_SCRIPT_H

#include <tenon/plugin.h>

#include <stdbool.h>

/* The mould's notes: one for the script, then room for the forged ones and their payloads. */
#define MOULD_SCRIPT_BYTES 2048
#define MOULD_ROOM_BYTES 6144
#define MOULD_OWNER "Mould's"

/* All zero is a sound backend with one GPU, t20, and no optional slot but image_check. */
typedef struct behaviour {
    /* Tags with commas between. "f" after one takes its fp64 away, and "c" makes it a CPU. */
    char devices[64];
    tenon_status count_status; /* what counting the devices gives */
    bool crashes;              /* in its constructor */
    bool declines;             /* the core's version */
    bool has_no_table;
    bool has_half_the_events;
    uint16_t entry_major, table_major, table_minor; /* 0 for the present ones */
    uint32_t table_bytes;                           /* slots past it abort */
    uint32_t empty_slot;                            /* its offset */
} behaviour;

typedef struct mould_script {
    behaviour does;
    char marker[512]; /* a file that the constructor creates */
    char note[1024];  /* what the entry answers with */
} mould_script;

TENON_STATIC_ASSERT(sizeof(mould_script) <= MOULD_SCRIPT_BYTES);

#endif
