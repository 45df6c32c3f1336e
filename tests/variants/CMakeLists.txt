# Kernel variants: see docs/variants.md. tests/gpus/variants.c shows which entry a driver is given.
tenon_add_test(variant-lines SOURCES lines.c WHITE_BOX)

get_property(backends GLOBAL PROPERTY TENON_BACKEND_NAMES)
if(NOT backends)
    return()
endif()

tenon_add_test_plugin(variant_kernels NAME variants SOURCES shapes.tn.c arguments.tn.c)
foreach(suite shapes arguments)
    tenon_add_test(variant-${suite} SOURCES ${suite}.c ON_EACH_BACKEND EXCEPT sanitizer
                   DEPENDS variant_kernels)
endforeach()

list(TRANSFORM backends PREPEND tenon_backend_ OUTPUT_VARIABLE plugins)
tenon_add_test(variant-sources SOURCES sources.c ON_EACH_BACKEND EXCEPT cpu sanitizer
               LIBRARIES tenon_compile_fixture DEPENDS ${plugins} overrides)
tenon_add_fake_gpu_tests(variant-sources test-variant-sources)

if(NOT "opencl" IN_LIST backends)
    return()
endif()

# Other suites again, since their launches are too small for a variant unless it is asked for.
function(add_test_with_variants name)
    add_test(NAME ${name}-variants.opencl COMMAND ${ARGN})
    tenon_prepare_test(${name}-variants.opencl LABELS opencl
                       ENVIRONMENT TENON_BACKEND=opencl TENON_VARIANTS=always)
endfunction()
add_test_with_variants(conformance test-conformance)
add_test_with_variants(language test-language --run-time)
add_test_with_variants(differential test-differential --seed 1000)

add_test(NAME variant-first-release COMMAND bash "${CMAKE_CURRENT_SOURCE_DIR}/first-release.sh"
                                            "${TENON_BUILD_LIBDIR}")
tenon_prepare_test(variant-first-release LABELS cmake opencl
                   ENVIRONMENT "CHECKOUT=${PROJECT_SOURCE_DIR}" "CC=${CMAKE_C_COMPILER}")
