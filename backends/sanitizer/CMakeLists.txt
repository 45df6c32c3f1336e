# The sanitizer is the cpu backend, less its table, its compiler options and its native handles,
# with checks round it.
find_path(TENON_LIBDW_INCLUDE_DIR elfutils/libdw.h)
if(NOT TARGET tenon_backend_cpu)
    tenon_skip_backend(sanitizer "it needs the cpu backend")
    return()
elseif(NOT TENON_LIBDW_INCLUDE_DIR)
    tenon_skip_backend(sanitizer "the headers of elfutils are missing; install libdw-dev")
    return()
endif()
find_package(OpenMP REQUIRED QUIET COMPONENTS C)
find_package(Threads REQUIRED)

get_filename_component(cpu ../cpu ABSOLUTE)
file(GLOB sources CONFIGURE_DEPENDS *.c "${cpu}/*.c")
list(REMOVE_ITEM sources "${cpu}/backend.c" "${cpu}/compiler.c" "${cpu}/native.c")

# Kernels are not optimised, so the lowest of the cpu backend's levels is as good as any.
get_target_property(levels tenon_backend_cpu TENON_ARCHS)
list(GET levels 0 level)
tenon_add_backend(tenon_backend_sanitizer BACKEND sanitizer ARCHS ${level}
                  SOURCES ${sources} DIALECT dialect RULE rule.cmake)
target_include_directories(tenon_backend_sanitizer SYSTEM PRIVATE "${TENON_LIBDW_INCLUDE_DIR}")
target_link_libraries(tenon_backend_sanitizer
                      PRIVATE OpenMP::OpenMP_C Threads::Threads ${CMAKE_DL_LIBS})
