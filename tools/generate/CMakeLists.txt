# tenon-generate. Every kernel is rebuilt when it changes, so it takes only the objects that it needs.
file(GLOB sources CONFIGURE_DEPENDS *.c)
add_executable(tenon_generate ${sources})
add_executable(Tenon::generate ALIAS tenon_generate)
set(needed "/tenon_core_objects.dir/(.*/)?(base/|lang/|plugin/spelling)")
target_sources(tenon_generate PRIVATE
    "$<FILTER:$<TARGET_OBJECTS:tenon_core_objects>,INCLUDE,${needed}>")
target_include_directories(tenon_generate PRIVATE
    "${PROJECT_SOURCE_DIR}/include" "${PROJECT_SOURCE_DIR}/core")
find_package(Threads REQUIRED)
target_link_libraries(tenon_generate PRIVATE Threads::Threads)
set_target_properties(tenon_generate PROPERTIES
    OUTPUT_NAME tenon-generate
    EXPORT_NAME generate)
