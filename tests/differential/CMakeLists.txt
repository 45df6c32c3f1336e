# A quick run of random kernels. tools/gpu-test makes a long one.
get_property(backends GLOBAL PROPERTY TENON_BACKEND_NAMES)
if(NOT backends)
    return()
endif()

file(GLOB sources CONFIGURE_DEPENDS *.c generator/*.c)
tenon_add_test(differential ON_EACH_BACKEND SOURCES ${sources}
               LIBRARIES tenon_test_plugins ${CMAKE_DL_LIBS})
tenon_add_fake_gpu_tests(differential test-differential --build-only --count 8)
