foreach(suite builds path devices)
    tenon_add_forge_test(selection-${suite} ${suite}.c)
endforeach()

# The suites below use the real builds of the mixed-architectures example.
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY "${TENON_BUILD_LIBDIR}/forge$<0:>")

if(TARGET mixed_cpu_1)
    foreach(build 1 2)
        add_library(library_${build} SHARED library.c)
        target_compile_definitions(library_${build} PRIVATE LIBRARY=library_${build})
        target_include_directories(library_${build} PRIVATE "${PROJECT_SOURCE_DIR}/core")
        target_link_libraries(library_${build} PRIVATE Tenon::core)
        add_dependencies(library_${build} mixed_cpu_${build} tenon_backend_cpu)
    endforeach()
    tenon_add_test(selection-libraries-12 SOURCES libraries.c LIBRARIES library_1 library_2)
    tenon_add_test(selection-libraries-21 SOURCES libraries.c LIBRARIES library_2 library_1)
endif()

if(TARGET mixed_cpu_1 AND NOT CMAKE_SYSTEM_PROCESSOR MATCHES "^(aarch64|arm64)")
    find_package(OpenMP QUIET COMPONENTS C)
    find_package(Threads REQUIRED)
    set(objects "$<FILTER:$<TARGET_OBJECTS:tenon_backend_cpu>,EXCLUDE,[.]tenon/[a-z]+[.]c>")
    tenon_add_backend(too_new_backend BACKEND cpu ARCHS x86-64-v2 NO_INSTALL
                      SOURCES old_processor.c "${objects}")
    target_link_libraries(too_new_backend PRIVATE
        $<TARGET_PROPERTY:tenon_backend_cpu,LINK_LIBRARIES> -Wl,--wrap=cpu_processor_tag)
    add_dependencies(too_new_backend tenon_backend_cpu)

    set(stripped "${TENON_BUILD_LIBDIR}/forge/stripped")
    add_custom_command(OUTPUT "${stripped}" DEPENDS mixed_cpu_2 VERBATIM
        COMMAND "${CMAKE_STRIP}" --strip-all -o "${stripped}" $<TARGET_FILE:mixed_cpu_2>)
    tenon_add_test(selection-cpu SOURCES cpu.c "${stripped}" LIBRARIES tenon_forge LABELS cpu
                   DEPENDS mixed_cpu_1 mixed_cpu_2 mixed_cpu_backend too_new_backend)
endif()

if(TARGET mixed_cuda_1 AND TARGET tenon_fake_cuda)
    tenon_add_test(selection-cuda SOURCES cuda.c LIBRARIES tenon_forge tenon_fake_cuda LABELS cuda
                   DEPENDS mixed_cuda_1 mixed_cuda_2 mixed_cuda_backend mixed_cuda_old-backend)
endif()
