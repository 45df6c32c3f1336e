get_property(backends GLOBAL PROPERTY TENON_BACKEND_NAMES)
list(TRANSFORM backends PREPEND tenon_backend_ OUTPUT_VARIABLE backend_targets)
find_package(Threads REQUIRED)

tenon_add_test(fv ON_EACH_BACKEND
    SOURCES main.c agreement.c solutions.c submission.c refusals.c trial.c reference.c physics.c
    LIBRARIES Threads::Threads DEPENDS fv ${backend_targets})
set_source_files_properties(main.c PROPERTIES
    COMPILE_DEFINITIONS "MIXED_PATH=\"${CMAKE_CURRENT_SOURCE_DIR}/mixed.tn.c\""
    OBJECT_DEPENDS "${CMAKE_CURRENT_SOURCE_DIR}/mixed.tn.c")

tenon_add_test(euler ON_EACH_BACKEND EXCEPT sanitizer
               SOURCES euler/main.c euler/run.c euler/flows.c euler/command.c
               DEPENDS tenon-euler ${backend_targets})
find_package(PNG QUIET)
if(PNG_FOUND)
    target_compile_definitions(test-euler PRIVATE EULER_HAS_PNG)
    target_link_libraries(test-euler PRIVATE PNG::PNG)
endif()

if("opencl" IN_LIST backends)
    include(../opencl/races.cmake)
    tenon_add_race_test(races-fv UNOPTIMIZED COMMAND tenon-euler --cells 16 --time 0)
endif()
