configure_file(arch-rules.tsv "${TENON_BUILD_LIBDIR}/forge/arch-rules.tsv" COPYONLY)
get_property(backends GLOBAL PROPERTY TENON_BACKEND_NAMES)
list(JOIN backends " " names)
list(TRANSFORM backends PREPEND tenon_backend_)

foreach(suite usage info match)
    tenon_add_test(command-${suite} SOURCES ${suite}.c run.c LIBRARIES tenon_forge
                   DEPENDS tenon_command ${backends})
endforeach()
target_compile_definitions(test-command-match PRIVATE "BACKENDS=\"${names}\"")
target_sources(test-command-info PRIVATE "${PROJECT_SOURCE_DIR}/tools/tenon/hardware.c")
target_include_directories(test-command-info PRIVATE "${PROJECT_SOURCE_DIR}/tools/tenon")
