option(TENON_HIP_ON_NVIDIA "Build the hip backend for HIP's NVIDIA platform, in order to test it" OFF)

# Chooses a default set, unless one was given.
function(choose_tags result)
    set(tags ${TENON_HIP_ARCHS})
    if(NOT tags)
        foreach(tag gfx90a gfx942 gfx1030 gfx1100)
            tenon_hip_check(${tag})
            if(NOT PROBLEM)
                list(APPEND tags ${tag})
            endif()
        endforeach()
    endif()
    set(${result} "${tags}" PARENT_SCOPE)
endfunction()

include(rule.cmake)
_tenon_hip_compiler(gfx90a compiler)
file(REAL_PATH "${TENON_HIPCC}" hipcc)
cmake_path(GET hipcc PARENT_PATH bin)
find_path(TENON_HIP_INCLUDE_DIR hip/hip_runtime_api.h HINTS "${bin}/../include"
          DOC "The folder that holds hip/hip_runtime_api.h")
if(NOT TENON_HIP_INCLUDE_DIR)
    tenon_skip_backend(hip "there are no HIP headers; install ROCm, or set TENON_HIP_INCLUDE_DIR")
    return()
endif()

file(GLOB sources CONFIGURE_DEPENDS *.c)
if(TENON_HIP_ON_NVIDIA)
    include("${PROJECT_SOURCE_DIR}/tests/hip/nvidia/platform.cmake")
else()
    choose_tags(tags)
    if(NOT tags OR NOT TENON_HIPCC)
        tenon_skip_backend(hip "there is no working hipcc; install ROCm, or set TENON_HIPCC")
        return()
    endif()
    set(rule rule.cmake)
    set(definitions __HIP_PLATFORM_AMD__)
endif()

# ROCm's own folder is often unknown to the dynamic linker.
cmake_path(GET TENON_HIP_INCLUDE_DIR PARENT_PATH root)
list(APPEND definitions "HIP_LIBRARY_FOLDER=\"${root}/lib\"")
find_library(TENON_HIP_RTC_LIBRARY NAMES hiprtc amdhip64 HINTS "${root}/lib"
             DOC "hipRTC, whose folder is searched at run time")
cmake_path(GET TENON_HIP_RTC_LIBRARY PARENT_PATH rtc_folder)
list(APPEND definitions "HIP_RTC_FOLDER=\"${rtc_folder}\"")

find_package(Threads REQUIRED)
tenon_add_backend(tenon_backend_hip BACKEND hip ARCHS ${tags} PRIORITY 20 GPU
                  SOURCES ${sources} DIALECT dialect RULE "${rule}")
target_compile_definitions(tenon_backend_hip PRIVATE ${definitions})
target_include_directories(tenon_backend_hip SYSTEM PRIVATE "${TENON_HIP_INCLUDE_DIR}")
target_link_libraries(tenon_backend_hip PRIVATE Threads::Threads ${CMAKE_DL_LIBS} ${libraries})
