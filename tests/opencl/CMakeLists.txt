tenon_add_test(offset-style SOURCES offset_style.c WHITE_BOX)

if(NOT TARGET tenon_backend_opencl)
    return()
endif()
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY "${TENON_BUILD_LIBDIR}/tenon-tests$<0:>")

tenon_add_plugin(opencl_test_kernels NAME opencl-test BACKEND opencl ARCHS cl1.2:fp64+
                 CONTRACT OFF SOURCES kernels.tn.c NATIVE_SOURCES native.cl)
tenon_add_plugin(opencl_test_single NAME opencl-single BACKEND opencl ARCHS cl1.2
                 SOURCES precisions.tn.c)
find_package(Threads REQUIRED)
tenon_add_test(opencl-device SOURCES device.c LIBRARIES Threads::Threads LABELS opencl
               DEPENDS tenon_backend_opencl opencl_test_kernels opencl_test_single)
