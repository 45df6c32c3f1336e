# The loops that core/lang/simd shapes for the cpu backend.
if(NOT TARGET tenon_backend_cpu OR NOT CMAKE_SYSTEM_PROCESSOR STREQUAL "x86_64")
    return()
endif()

add_executable(simd-driver driver.c)
target_include_directories(simd-driver PRIVATE "${PROJECT_SOURCE_DIR}/include")
target_link_libraries(simd-driver PRIVATE ${CMAKE_DL_LIBS})

foreach(compiler gcc clang)
    string(TOUPPER TENON_TEST_${compiler} program)
    find_program(${program} ${compiler})
    if(NOT ${program})
        continue()
    endif()
    foreach(level x86-64-v3 x86-64-v4)
        add_test(NAME simd-${compiler}-${level}
                 COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/vectors.sh" $<TARGET_FILE:tenon_generate>
                         $<TARGET_FILE:simd-driver> "${${program}}" ${level})
        tenon_prepare_test(simd-${compiler}-${level})
    endforeach()
endforeach()
