# Kernel variants: see docs/variants.md. tests/gpus/variants.c shows which entry a driver is given.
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
