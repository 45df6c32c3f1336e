file(GLOB kernels CONFIGURE_DEPENDS kernels/*.tn.c)
file(GLOB host_sources CONFIGURE_DEPENDS *.c)

# Vectors and scalars follow vec's rules, so the code that checks and reads them is vec's.
cmake_path(REPLACE_FILENAME CMAKE_CURRENT_SOURCE_DIR vec OUTPUT_VARIABLE vec)

add_custom_target(sparse)
get_property(backends GLOBAL PROPERTY TENON_BACKEND_NAMES)
foreach(backend IN LISTS backends)
    set(tuning "")
    if(backend STREQUAL "cpu")
        # Vector gathers and their loops' preambles cost more than they save on rows of usual length.
        set(tuning DEFINES SPARSE_THREADS OPTIONS -fno-tree-vectorize -ftree-slp-vectorize)
    endif()
    tenon_add_plugin(sparse_${backend} NAME sparse BACKEND ${backend} SOURCES ${kernels}
                     HOST_SOURCES ${host_sources} "${vec}/checks.c" ${tuning})
    tenon_install_plugins(sparse_${backend})
    add_dependencies(sparse sparse_${backend})
endforeach()
