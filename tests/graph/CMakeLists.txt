tenon_add_test_plugin(steps NAME steps SOURCES steps.tn.c)
foreach(suite recording replaying values)
    tenon_add_test(graph-${suite} SOURCES ${suite}.c ON_EACH_BACKEND DEPENDS steps)
endforeach()

if(TARGET tenon_backend_cpu)
    tenon_add_test(graph-edges SOURCES edges.c DEPENDS steps tenon_backend_cpu)
    tenon_add_test(graph-no-memory SOURCES no_memory.c WHITE_BOX DEPENDS steps tenon_backend_cpu)
    set_target_properties(test-graph-no-memory PROPERTIES ENABLE_EXPORTS ON)
    target_link_options(test-graph-no-memory PRIVATE
                        LINKER:--wrap=malloc,--wrap=calloc,--wrap=realloc,--wrap=strdup)
endif()

foreach(backend cuda hip)
    find_device_tag(${backend} arch)
    if(NOT TARGET tenon_fake_${backend} OR NOT arch)
        continue()
    endif()
    get_property(tags GLOBAL PROPERTY TENON_${backend}_TAGS)
    set(early 0)
    if(";${tags};" MATCHES ";(sm_(90|1[0-2][0-9]))[af]?;")
        set(arch ${CMAKE_MATCH_1})
        set(early 1)
    endif()
    tenon_add_test(graph-${backend} SOURCES native.c LABELS ${backend}
                   LIBRARIES tenon_fake_${backend} DEPENDS tenon_backend_${backend} steps)
    target_compile_definitions(test-graph-${backend} PRIVATE
                               "BACKEND=\"${backend}\"" "ARCH=\"${arch}\"" STARTS_EARLY=${early})
endforeach()
