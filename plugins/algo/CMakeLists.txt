file(GLOB kernels CONFIGURE_DEPENDS kernels/*.tn.c)
file(GLOB host_sources CONFIGURE_DEPENDS *.c)

# contract.h explains these.
set(defines_cpu ALGO_THREADS)
set(defines_cuda ALGO_LOOK_BACK ALGO_LARGE_TILES)

add_custom_target(algo)
get_property(backends GLOBAL PROPERTY TENON_BACKEND_NAMES)
foreach(backend IN LISTS backends)
    tenon_add_plugin(algo_${backend} NAME algo BACKEND ${backend}
                     SOURCES ${kernels} HOST_SOURCES ${host_sources} DEFINES ${defines_${backend}})
    target_link_libraries(algo_${backend} PRIVATE m)
    tenon_install_plugins(algo_${backend})
    add_dependencies(algo algo_${backend})
endforeach()
