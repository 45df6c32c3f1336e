find_path(TENON_OPENCL_INCLUDE_DIR CL/cl.h
          HINTS ENV OCL_ROOT PATHS /usr/local/cuda /opt/rocm PATH_SUFFIXES include
          DOC "The folder that holds CL/cl.h")
if(NOT TENON_OPENCL_INCLUDE_DIR)
    tenon_skip_backend(opencl "there is no CL/cl.h; install opencl-c-headers")
    return()
endif()

find_package(Threads REQUIRED)
file(GLOB sources CONFIGURE_DEPENDS *.c)
tenon_add_backend(tenon_backend_opencl BACKEND opencl ARCHS cl1.2 cl1.2:fp64+ PRIORITY 10 GPU
                  SOURCES ${sources} DIALECT dialect RULE rule.cmake)
target_include_directories(tenon_backend_opencl SYSTEM PRIVATE "${TENON_OPENCL_INCLUDE_DIR}")
target_link_libraries(tenon_backend_opencl PRIVATE Threads::Threads ${CMAKE_DL_LIBS})
