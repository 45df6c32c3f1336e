# The forge, which the suites of selection, of the command and of fuzzing use too.
function(add_mould name)
    add_library(mould_${name} MODULE forge/mould.c)
    target_include_directories(mould_${name} PRIVATE "${PROJECT_SOURCE_DIR}/include")
    target_link_options(mould_${name} PRIVATE LINKER:--hash-style=sysv LINKER:-S
                        "LINKER:--version-script=${PROJECT_SOURCE_DIR}/tools/cmake/plugin.map")
    set_target_properties(mould_${name} PROPERTIES
        PREFIX "" OUTPUT_NAME ${name} SUFFIX .mould C_VISIBILITY_PRESET hidden)
    add_dependencies(tenon_forge mould_${name})
endfunction()

set(CMAKE_LIBRARY_OUTPUT_DIRECTORY "${TENON_BUILD_LIBDIR}/forge$<0:>")
set(core "${PROJECT_SOURCE_DIR}/core")
add_library(tenon_forge STATIC forge/forge.c forge/files.c "${core}/base/file.c"
            "${core}/base/hash.c" "${core}/base/text.c" "${core}/loader/plugin/spelling.c")
target_include_directories(tenon_forge PUBLIC "${core}")
target_link_libraries(tenon_forge PUBLIC tenon_test_support)

add_library(neighbour SHARED forge/neighbour.c)
add_mould(plain)
add_mould(needy)
target_link_libraries(mould_needy PRIVATE -Wl,--no-as-needed neighbour)
set_target_properties(mould_needy PROPERTIES
    BUILD_WITH_INSTALL_RPATH ON INSTALL_RPATH "$ORIGIN/beside")

# A suite that holds the core itself has no plugin folder beside it, so it sees forged files alone.
function(tenon_add_forge_test name)
    tenon_add_test(${name} WHITE_BOX SOURCES ${ARGN} LIBRARIES tenon_forge)
    set_target_properties(test-${name} PROPERTIES ENABLE_EXPORTS ON)
endfunction()

foreach(suite spelling files mapping versions)
    tenon_add_forge_test(plugin-${suite} ${suite}.c)
endforeach()
