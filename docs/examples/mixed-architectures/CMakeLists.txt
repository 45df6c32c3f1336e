# bin/mixed-architectures runs what this builds. The plugins lie in lib/mixed-architectures, off the
# search path.
set(home "${TENON_BUILD_LIBDIR}/mixed-architectures")
configure_file(mixed-architectures "${PROJECT_BINARY_DIR}/bin/mixed-architectures" COPYONLY)

add_executable(mixed-application application.c)
target_link_libraries(mixed-application PRIVATE Tenon::core)

function(add_build backend build)
    set(CMAKE_LIBRARY_OUTPUT_DIRECTORY "${home}/${backend}/${build}$<0:>")
    tenon_add_plugin(mixed_${backend}_${build} NAME which BACKEND ${backend} ARCHS ${ARGN}
                     SOURCES which.tn.c DEFINES BUILD=${build})
endfunction()

# Tenon's own backend, for another set.
function(add_backend_build backend folder)
    set(CMAKE_LIBRARY_OUTPUT_DIRECTORY "${home}/${backend}/${folder}$<0:>")
    set(original tenon_backend_${backend})
    set(standing "")
    if(backend STREQUAL "cuda")
        set(standing GPU PRIORITY 30)
    endif()
    tenon_add_backend(mixed_${backend}_${folder} BACKEND ${backend} ARCHS ${ARGN} ${standing} NO_INSTALL
                      SOURCES "$<FILTER:$<TARGET_OBJECTS:${original}>,EXCLUDE,[.]tenon/[a-z]+[.]c>")
    get_target_property(libraries ${original} LINK_LIBRARIES)
    add_dependencies(mixed_${backend}_${folder} ${original})
    target_link_libraries(mixed_${backend}_${folder} PRIVATE ${libraries})
endfunction()

function(add_hazard backend)
    foreach(order "1;2" "2;1")
        list(JOIN order "" suffix)
        list(TRANSFORM order PREPEND ordinary-${backend}-)
        set_target_properties(${order} PROPERTIES LIBRARY_OUTPUT_DIRECTORY "${home}$<0:>")
        add_executable(mixed-hazard-${backend}-${suffix} hazard.c)
        target_link_libraries(mixed-hazard-${backend}-${suffix} PRIVATE -Wl,--no-as-needed ${order})
    endforeach()
    if(TENON_BUILD_TESTS)
        add_test(NAME mixed-architectures.${backend}
                 COMMAND "${PROJECT_BINARY_DIR}/bin/mixed-architectures" ${backend})
        set_tests_properties(mixed-architectures.${backend} PROPERTIES
            SKIP_RETURN_CODE 77 LABELS ${backend})
    endif()
endfunction()

function(add_cpu_builds build)
    add_build(cpu ${build} ${ARGN})
    list(GET ARGN -1 newest)
    add_library(ordinary-cpu-${build} SHARED ordinary.c)
    target_compile_definitions(ordinary-cpu-${build} PRIVATE BUILD=${build})
    target_compile_options(ordinary-cpu-${build} PRIVATE -march=${newest})
endfunction()

function(add_cuda_builds build)
    add_build(cuda ${build} ${ARGN})
    list(TRANSFORM ARGN REPLACE "^sm_(.*)$" "-gencode=arch=compute_\\1,code=sm_\\1")
    list(TRANSFORM CMAKE_CUDA_HOST_COMPILER PREPEND -ccbin= OUTPUT_VARIABLE host)
    add_custom_command(
        OUTPUT ordinary-${build}.o
        COMMAND "${TENON_NVCC}" ${host} ${ARGN} -DBUILD=${build} -Xcompiler -fPIC -c
                "${CMAKE_CURRENT_SOURCE_DIR}/ordinary.cu" -o ordinary-${build}.o
        DEPENDS ordinary.cu ordinary.h
        VERBATIM)
    add_library(ordinary-cuda-${build} SHARED ordinary-${build}.o)
    set_target_properties(ordinary-cuda-${build} PROPERTIES LINKER_LANGUAGE C)
    target_link_libraries(ordinary-cuda-${build}
        PRIVATE "${TENON_CUDART_LIBRARY}" stdc++ rt pthread ${CMAKE_DL_LIBS})
endfunction()

find_package(Threads REQUIRED)
if(TARGET tenon_backend_cpu)
    find_package(OpenMP QUIET COMPONENTS C)
    if(CMAKE_SYSTEM_PROCESSOR MATCHES "^(aarch64|arm64)")
        add_cpu_builds(1 armv8-a)
        add_cpu_builds(2 armv8-a)
        add_backend_build(cpu backend armv8-a)
    else()
        add_cpu_builds(1 x86-64)
        add_cpu_builds(2 x86-64 x86-64-v2)
        add_backend_build(cpu backend x86-64)
    endif()
    add_hazard(cpu)
endif()

if(TARGET tenon_backend_cuda)
    find_library(TENON_CUDART_LIBRARY cudart_static HINTS "${TENON_CUDA_INCLUDE_DIR}/.."
                 PATH_SUFFIXES lib lib64 DOC "The CUDA runtime, for an example of life without Tenon")
endif()
get_property(capabilities GLOBAL PROPERTY TENON_cuda_CAPABILITIES)
if(TARGET tenon_backend_cuda AND TENON_CUDART_LIBRARY AND 75 IN_LIST capabilities
   AND 90 IN_LIST capabilities)
    add_cuda_builds(1 sm_86 sm_90a)
    add_cuda_builds(2 sm_75 sm_86 sm_90a)
    add_backend_build(cuda backend sm_86 sm_90a)
    add_backend_build(cuda old-backend sm_80)
    add_hazard(cuda)
endif()
