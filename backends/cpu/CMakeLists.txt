find_package(OpenMP QUIET COMPONENTS C)
if(NOT OpenMP_C_FOUND)
    tenon_skip_backend(cpu "the C compiler has no OpenMP; for clang, install libomp-dev")
    return()
endif()

set(levels x86-64 x86-64-v2 x86-64-v3 x86-64-v4)
if(CMAKE_SYSTEM_PROCESSOR MATCHES "^(aarch64|arm64)")
    set(levels armv8-a)
endif()

find_package(Threads REQUIRED)
file(GLOB sources CONFIGURE_DEPENDS *.c)
tenon_add_backend(tenon_backend_cpu BACKEND cpu ARCHS ${levels} PRIORITY 0
                  SOURCES ${sources} DIALECT dialect RULE rule.cmake)
target_link_libraries(tenon_backend_cpu PRIVATE OpenMP::OpenMP_C Threads::Threads ${CMAKE_DL_LIBS})
