# Each NAME.c here is a libFuzzer target, bin/fuzz-NAME, with first inputs in seeds/NAME. They are
# built by clang whatever compiles the rest, and CTest gives each a short run from a fixed seed.
string(FIND "${TENON_SANITIZE}" address at)
string(COMPARE NOTEQUAL ${at} -1 has_asan)
option(TENON_FUZZ "Build the fuzz targets; on by default under the address sanitizer" ${has_asan})
if(NOT TENON_FUZZ)
    return()
endif()
find_program(TENON_FUZZ_COMPILER clang DOC "The compiler of the fuzz targets")
if(NOT TENON_FUZZ_COMPILER)
    tenon_summarize(fuzzing "not built: clang was not found")
    return()
endif()

set(sanitize -fsanitize=address,undefined -fno-sanitize-recover=all)
function(compile_for_fuzzing source object)
    add_custom_command(
        OUTPUT ${object}
        COMMAND ${CMAKE_C_COMPILER_LAUNCHER} "${TENON_FUZZ_COMPILER}" -std=c11 -D_GNU_SOURCE -O1
                -gline-tables-only ${sanitize} -fsanitize=fuzzer-no-link
                "-I${PROJECT_SOURCE_DIR}/include" "-I${PROJECT_SOURCE_DIR}/core"
                -MD -MF ${object}.d -c "${source}" -o ${object}
        DEPENDS "${source}"
        DEPFILE ${object}.d
        VERBATIM)
endfunction()

get_target_property(core_sources tenon_core_objects SOURCES)
set(core_objects "")
foreach(source IN LISTS core_sources)
    file(RELATIVE_PATH name "${PROJECT_SOURCE_DIR}" "${source}")
    string(MAKE_C_IDENTIFIER "${name}" name)
    compile_for_fuzzing("${source}" ${name}.o)
    list(APPEND core_objects ${name}.o)
endforeach()

set(programs "")
file(GLOB targets CONFIGURE_DEPENDS *.c)
foreach(source IN LISTS targets)
    cmake_path(GET source STEM name)
    set(program "${PROJECT_BINARY_DIR}/bin/fuzz-${name}")
    list(APPEND programs "${program}")
    compile_for_fuzzing("${source}" ${name}.o)
    add_custom_command(
        OUTPUT "${program}"
        COMMAND "${TENON_FUZZ_COMPILER}" ${sanitize} -fsanitize=fuzzer ${name}.o ${core_objects}
                -o "${program}"
        DEPENDS ${name}.o ${core_objects}
        VERBATIM)

    file(GLOB seeds CONFIGURE_DEPENDS seeds/${name}/*)
    set(runs 30000)
    if(name STREQUAL "elf" AND TARGET mixed_cpu_2)
        list(APPEND seeds $<TARGET_FILE:mixed_cpu_2>)
        set(runs 4000)
    elseif(name STREQUAL "front_end")
        file(GLOB cases CONFIGURE_DEPENDS ../language/cases/*/*.tn.c)
        list(APPEND seeds ${cases})
        set(runs 4000)
    endif()
    list(JOIN seeds , seeds)
    add_test(NAME fuzz-${name} COMMAND "${program}" -seed=1 -runs=${runs} -timeout=10
                                       -malloc_limit_mb=128 "-seed_inputs=${seeds}")
    tenon_prepare_test(fuzz-${name} LABELS fuzz)
endforeach()
add_custom_target(fuzzers ALL DEPENDS ${programs})
