cmake_minimum_required(VERSION 3.22)
project(Stats VERSION 1.0.0 LANGUAGES C)

find_package(Tenon 1 REQUIRED)

# With no BACKEND, there is one plugin for each installed backend.
tenon_add_plugin(stats SOURCES stats.tn.c HOST_SOURCES stats.c)
tenon_install_plugins(${stats_TARGETS})

add_executable(mean mean.c)
target_link_libraries(mean PRIVATE Tenon::core)
