cmake_minimum_required(VERSION 3.22)
project(compile C)

if(NOT TARGET Tenon::core)
    find_package(Tenon REQUIRED)
endif()
add_executable(example-compile compile.c)
target_link_libraries(example-compile PRIVATE Tenon::core)
