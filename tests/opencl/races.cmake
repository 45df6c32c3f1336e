# tenon_add_race_test(name [EXPECT_RACE] [UNOPTIMIZED] COMMAND command...)
#
# Runs a command with Oclgrind as its only OpenCL device. The test fails if the command does, or if
# Oclgrind reports a race, an access out of bounds, a divergent barrier or a misused call. With
# EXPECT_RACE a reported race is what makes it pass. UNOPTIMIZED is several times slower; it serves
# kernels that the optimiser would give intrinsics which Oclgrind does not know.
function(tenon_add_race_test name)
    cmake_parse_arguments(PARSE_ARGV 1 arg "EXPECT_RACE;UNOPTIMIZED" "" COMMAND)
    if(TENON_SANITIZE)
        return() # the kernels are those of a plain build, and the simulator is far slower
    endif()
    find_library(TENON_OCLGRIND_LIBRARY oclgrind-rt-icd PATH_SUFFIXES oclgrind)
    if(NOT TENON_OCLGRIND_LIBRARY)
        add_test(NAME ${name} COMMAND sh -c "echo skipped: Oclgrind is not installed && exit 77")
        tenon_prepare_test(${name} LABELS opencl races)
        return()
    endif()
    set(vendors "${PROJECT_BINARY_DIR}/oclgrind-vendors")
    file(CONFIGURE OUTPUT "${vendors}/oclgrind.icd" CONTENT "${TENON_OCLGRIND_LIBRARY}\n")

    add_test(NAME ${name} COMMAND ${arg_COMMAND})
    tenon_prepare_test(${name} LABELS opencl races ENVIRONMENT
        TENON_BACKEND=opencl "OCL_ICD_VENDORS=${vendors}" OCL_ICD_FILENAMES=
        OCLGRIND_DATA_RACES=1 OCLGRIND_CHECK_API=1 OCLGRIND_MAX_ERRORS=10
        OCLGRIND_BUILD_OPTIONS=$<$<BOOL:${arg_UNOPTIMIZED}>:-cl-opt-disable>)
    set(race "data race")
    set(report "${race}|Invalid (read|write)|divergence|runtime error detected|FATAL ERROR")
    if(arg_EXPECT_RACE)
        set_tests_properties(${name} PROPERTIES PASS_REGULAR_EXPRESSION "${race}")
    else()
        set_tests_properties(${name} PROPERTIES FAIL_REGULAR_EXPRESSION "${report}")
    endif()
endfunction()
