find_package(Threads REQUIRED)

# Objects, because a topic registers itself and an archive would leave it out.
file(GLOB sources CONFIGURE_DEPENDS *.c cases/*.c)
add_library(tenon_check OBJECT ${sources})
target_include_directories(tenon_check PRIVATE . ../tenon)
target_link_libraries(tenon_check PUBLIC Tenon::core Threads::Threads m)

_tenon_aim_at_plugin_folder()
add_custom_target(tenon_check_kernels)
get_property(backends GLOBAL PROPERTY TENON_BACKEND_NAMES)
foreach(backend IN LISTS backends)
    tenon_add_check(BACKEND ${backend})
    add_dependencies(tenon_check_kernels tenon_check_${backend})
endforeach()

install(DIRECTORY kernels/ DESTINATION "${CMAKE_INSTALL_LIBDIR}/cmake/Tenon/check"
        COMPONENT development)
