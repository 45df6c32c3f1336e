file(GLOB systems CONFIGURE_DEPENDS systems/*.tn.c)
file(GLOB sources CONFIGURE_DEPENDS *.c)
find_package(Threads REQUIRED)

tenon_add_plugin(fv NAME fv SOURCES ${systems} HOST_SOURCES ${sources})
tenon_install_plugins(${fv_TARGETS})
foreach(target IN LISTS fv_TARGETS)
    target_link_libraries(${target} PRIVATE Threads::Threads m)
endforeach()
