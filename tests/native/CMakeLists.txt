tenon_add_test(native-wrapping SOURCES wrapping.c ON_EACH_BACKEND DEPENDS probes)

find_library(OPENCL_LOADER NAMES OpenCL libOpenCL.so.1)
if(TARGET tenon_backend_opencl AND OPENCL_LOADER)
    add_executable(opencl-only-adoption opencl.c)
    target_link_libraries(opencl-only-adoption
                          PRIVATE tenon_test_support Tenon::core "${OPENCL_LOADER}")
    add_dependencies(opencl-only-adoption probes)
    add_test(NAME native-opencl COMMAND opencl-only-adoption)
    tenon_prepare_test(native-opencl LABELS opencl ENVIRONMENT TENON_BACKEND=opencl)
endif()
