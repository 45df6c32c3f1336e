# Each *.c here is a suite. A suite with needs of its own adds them to tenon-bench in a *.cmake.
if(NOT PROJECT_IS_TOP_LEVEL OR NOT TENON_BUILD_PLUGINS)
    return()
endif()

file(GLOB sources CONFIGURE_DEPENDS *.c harness/*.c)
file(GLOB baselines CONFIGURE_DEPENDS baselines/*)
file(GLOB kernels CONFIGURE_DEPENDS kernels/*.tn.c)
file(GLOB extras CONFIGURE_DEPENDS *.cmake)
get_property(backends GLOBAL PROPERTY TENON_BACKEND_NAMES)

# Files named *cuda.c and *opencl.c hold baselines that need that backend's SDK.
find_package(CUDAToolkit QUIET)
if(NOT "cuda" IN_LIST backends OR NOT TARGET CUDA::cublas OR NOT TARGET CUDA::nvrtc)
    list(REMOVE_ITEM backends cuda)
endif()
foreach(backend cuda opencl)
    if(backend IN_LIST backends)
        string(TOUPPER BENCH_${backend} definition)
        list(APPEND definitions ${definition})
    else()
        list(FILTER sources EXCLUDE REGEX "${backend}\\.c$")
    endif()
endforeach()
if(NOT "sanitizer" IN_LIST backends)
    list(FILTER sources EXCLUDE REGEX "/sanitizer\\.c$")
endif()

add_executable(tenon-bench ${sources})
target_include_directories(tenon-bench PRIVATE .)
target_compile_definitions(tenon-bench
    PRIVATE ${definitions} "BENCH_BASELINES=\"${CMAKE_CURRENT_SOURCE_DIR}/baselines\"")
target_link_libraries(tenon-bench PRIVATE Tenon::core ${CMAKE_DL_LIBS} m)
set_source_files_properties(${sources} PROPERTIES OBJECT_DEPENDS "${baselines}")
# CUDA baselines are built when they run, with this nvcc or else the one on PATH.
set_source_files_properties(harness/native.c PROPERTIES
    COMPILE_DEFINITIONS "BENCH_NVCC=\"${TENON_NVCC}\"")
if("cuda" IN_LIST backends)
    target_include_directories(tenon-bench SYSTEM PRIVATE ${CUDAToolkit_INCLUDE_DIRS})
    target_compile_definitions(tenon-bench
        PRIVATE "BENCH_CUDA_LIBRARIES=\"${CUDAToolkit_LIBRARY_DIR}\"")
endif()

set(CMAKE_LIBRARY_OUTPUT_DIRECTORY "${TENON_BUILD_PLUGINDIR}$<0:>")
tenon_add_plugin(bench NAME bench SOURCES ${kernels})
get_property(backends GLOBAL PROPERTY TENON_BACKEND_NAMES)
foreach(backend IN LISTS backends)
    add_dependencies(tenon-bench bench_${backend})
endforeach()

foreach(extra IN LISTS extras)
    include("${extra}")
endforeach()
