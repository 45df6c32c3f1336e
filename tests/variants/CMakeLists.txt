# Kernel variants: see docs/variants.md. tests/gpus/variants.c shows which entry a driver is given.
tenon_add_test(variant-lines SOURCES lines.c WHITE_BOX)

get_property(backends GLOBAL PROPERTY TENON_BACKEND_NAMES)
if(NOT backends)
    return()
endif()

tenon_add_test_plugin(variant_kernels NAME variants SOURCES shapes.tn.c arguments.tn.c)
tenon_add_test_plugin(variant_messages NAME variant_messages SOURCES messages.tn.c)
foreach(suite shapes arguments)
    tenon_add_test(variant-${suite} SOURCES ${suite}.c ON_EACH_BACKEND EXCEPT sanitizer
                   DEPENDS variant_kernels variant_messages)
endforeach()

list(TRANSFORM backends PREPEND tenon_backend_ OUTPUT_VARIABLE plugins)
tenon_add_test(variant-sources SOURCES sources.c ON_EACH_BACKEND EXCEPT cpu sanitizer
               LIBRARIES tenon_compile_fixture DEPENDS ${plugins} overrides)
tenon_add_fake_gpu_tests(variant-sources test-variant-sources)
