# What kernels mean is tested in tests/language and tests/differential, and the verdicts in tests/flow.
get_property(backends GLOBAL PROPERTY TENON_BACKEND_NAMES)
if(backends)
    list(TRANSFORM backends PREPEND tenon_backend_ OUTPUT_VARIABLE plugins)
    foreach(name limits sources)
        tenon_add_test(front-${name} SOURCES ${name}.c ON_EACH_BACKEND
                       LIBRARIES tenon_compile_fixture DEPENDS ${plugins})
        tenon_add_fake_gpu_tests(front-${name} test-front-${name})
    endforeach()
endif()
