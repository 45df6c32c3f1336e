if(NOT TARGET tenon_backend_cpu)
    return()
endif()
foreach(suite keys faults claims)
    tenon_add_test(cache-${suite} SOURCES ${suite}.c LIBRARIES tenon_compile_fixture
                   DEPENDS tenon_backend_cpu)
endforeach()
set_target_properties(test-cache-faults PROPERTIES ENABLE_EXPORTS ON)
find_package(Threads REQUIRED)
target_link_libraries(test-cache-claims PRIVATE Threads::Threads)
tenon_add_test(cache-size SOURCES size.c ../command/run.c LIBRARIES tenon_compile_fixture tenon_forge
               DEPENDS tenon_backend_cpu tenon_command)
