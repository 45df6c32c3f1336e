file(GLOB systems CONFIGURE_DEPENDS systems/*.tn.c)
file(GLOB sources CONFIGURE_DEPENDS *.c)
file(GLOB headers CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/include/tenon/fv/*.h")
find_package(Threads REQUIRED)

tenon_add_plugin(fv NAME fv SOURCES ${systems} HOST_SOURCES ${sources})
tenon_install_plugins(${fv_TARGETS})
foreach(target IN LISTS fv_TARGETS)
    target_link_libraries(${target} PRIVATE Threads::Threads m)
endforeach()

# compile.c embeds the kernel headers, so that run-time specialisation needs no installed files.
set_source_files_properties(compile.c PROPERTIES
    COMPILE_DEFINITIONS "FV_INCLUDE=\"${PROJECT_SOURCE_DIR}/include\""
    OBJECT_DEPENDS "${headers}")
