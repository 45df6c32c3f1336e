#!/bin/bash
# The comparison of headers finds each kind of break in a copy of a record, and passes additions.
# shellcheck source=tests/abi/common.sh
source "$CHECKOUT/tests/abi/common.sh"
needs_abidiff

# The headers' own assertions would stop some changes first, but whoever makes one can edit those.
restore() {
    rm -rf include
    cp -r "$record/include" .
    edit include/tenon/tenon.h 's/(define TENON_STATIC_ASSERT\(condition\)).*/\1/'
}

# breaks HEADER SED_SCRIPT WORDS...
breaks() {
    restore
    edit "include/tenon/$1" "$2"
    fails compare_headers "$record" include
    says "${@:3}"
}

append_slot='s/^\} (tenon_backend|tenon_vec_table|tenon_graph_extension);/void (*later)(void); &/'
prepare_probe "$record"

restore
edit include/tenon/plugin.h "$append_slot; s/(define TENON_ABI_MINOR) 0/\1 1/"
edit include/tenon/vec/table.h "$append_slot; s/^\} tenon_vec_operation;/, TENON_VEC_LATER &/"
edit include/tenon/backend/graph.h "$append_slot"
edit include/tenon/tenon.h 's/TENON_STATUS_LIMIT_ =/TENON_ERROR_LATER = 99, &/'
edit include/tenon/tenon.h 's/^\} tenon_device_info;/uint64_t later; & void tenon_later(void);/'
edit include/tenon/pool.h 's/uint64_t reserved\[4\];/uint64_t later, reserved[3];/'
succeeds compare_headers "$record" include

# Two slots of one type change places, and the table grows too.
breaks plugin.h "s/\(\*event_record\)/(*event_wait)/; t; s/\(\*event_wait\)/(*event_record)/; $append_slot" \
    event_record 'offset changed'
breaks fv.h 's/^ *tenon_status \(\*destroy\)/void (*early)(void); &/' early 'offset changed'
breaks backend/native.h 's/(\(\*device_adopt\)\()uint32_t/\1uint64_t/' device_adopt uint64_t
breaks tenon.h 's/^\} tenon_range;/int64_t later; &/' tenon_range 'size changed'
breaks inspect.h 's/^\} tenon_outcome;/int64_t later; &/' tenon_surveyed_device 'offset changed'
breaks plugin.h 's/ max_threads;/ most_threads;/' most_threads
breaks tenon.h 's/(TENON_ERROR_IO =) 16/\1 99/' 'TENON_ERROR_IO is 99'
breaks vec/table.h 's/^ *TENON_VEC_COPY,/TENON_VEC_EARLY, &/' 'TENON_VEC_COPY is 2'
breaks fv/types.h 's/(TENON_FV_AOS =) 2/\1 3/' 'TENON_FV_AOS is 3'
breaks kernel/types.h 's/(define TN_MAX_RESULTS) 8/\1 16/' 'TN_SCRATCH_ROW is 4096'
breaks backend/graph.h 's/(define TENON_GRAPH_EXTENSION) "graph"/\1 "graphs"/' 'is "graphs"'
breaks kernel/copy_plan.h 's/split, rank/rank, split/' tn_copy_plan 'offset changed'
breaks vec.h 's/tenon_vec_swap\(/tenon_vec_exchange(/' tenon_vec_swap lacks
breaks plugin.h 's/define TENON_HAS\(/define TENON_HOLDS(/' 'the macro TENON_HAS is gone'
breaks backend/slots.h 's/SLOT\(event_elapsed\)/& SLOT(extension)/' 'must define extension'
breaks backend/graph.h 's/graph_replay, graph_destroy/&, graph_later/' 'must define graph_later'
