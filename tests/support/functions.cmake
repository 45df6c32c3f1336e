# tenon_add_test(name SOURCES files... [ON_EACH_BACKEND [EXCEPT backends...]] [WHITE_BOX]
#                [LIBRARIES targets...] [DEPENDS targets...] [LABELS labels...])
#
# A cmocka suite, bin/test-NAME. With ON_EACH_BACKEND it is bin/device-test-NAME, and runs once for
# each backend that is built, with TENON_BACKEND set; tools/gpu-test finds it by that prefix.
# WHITE_BOX links the core's objects and private headers in place of the library.
function(tenon_add_test name)
    cmake_parse_arguments(PARSE_ARGV 1 arg "ON_EACH_BACKEND;WHITE_BOX" ""
                          "SOURCES;LIBRARIES;DEPENDS;LABELS;EXCEPT")
    set(target test-${name})
    add_executable(${target} ${arg_SOURCES})
    target_link_libraries(${target} PRIVATE tenon_test_support ${arg_LIBRARIES})
    if(arg_WHITE_BOX)
        target_link_libraries(${target} PRIVATE tenon_core_objects)
    else()
        target_link_libraries(${target} PRIVATE Tenon::core)
    endif()
    if(arg_DEPENDS)
        add_dependencies(${target} ${arg_DEPENDS})
    endif()

    if(NOT arg_ON_EACH_BACKEND)
        add_test(NAME ${name} COMMAND ${target})
        tenon_prepare_test(${name} LABELS ${arg_LABELS})
        return()
    endif()
    set_target_properties(${target} PROPERTIES OUTPUT_NAME device-test-${name})
    get_property(backends GLOBAL PROPERTY TENON_BACKEND_NAMES)
    list(REMOVE_ITEM backends ${arg_EXCEPT})
    foreach(backend IN LISTS backends)
        add_test(NAME ${name}.${backend} COMMAND ${target})
        tenon_prepare_test(${name}.${backend} LABELS ${backend} ${arg_LABELS}
                           ENVIRONMENT TENON_BACKEND=${backend})
    endforeach()
endfunction()

# tenon_add_fake_gpu_tests(name command... [LABELS labels...])
#
# The tests NAME.fake-cuda and NAME.fake-hip, which run the command on the fake drivers. The vendors'
# compilers need no GPU, only a driver that claims one.
function(tenon_add_fake_gpu_tests name)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "" LABELS)
    get_property(backends GLOBAL PROPERTY TENON_BACKEND_NAMES)
    foreach(backend cuda hip)
        get_property(tags GLOBAL PROPERTY TENON_${backend}_TAGS)
        list(FILTER tags INCLUDE REGEX "^(sm_[0-9]+|gfx[0-9a-f]+)$")
        if(backend IN_LIST backends AND tags)
            list(GET tags 0 tag)
            string(TOUPPER FAKE_${backend}_GPUS gpus)
            add_test(NAME ${name}.fake-${backend} COMMAND ${arg_UNPARSED_ARGUMENTS})
            tenon_prepare_test(${name}.fake-${backend} LABELS ${backend} ${arg_LABELS} ENVIRONMENT
                TENON_BACKEND=${backend} "LD_LIBRARY_PATH=${TENON_BUILD_LIBDIR}/fakes" ${gpus}=${tag})
        endif()
    endforeach()
endfunction()

# tenon_prepare_test(name [LABELS labels...] [ENVIRONMENT name=value...])
#
# What every test needs, also one made with add_test(): exit status 77 means skipped, and neither the
# user's settings nor their caches take part.
function(tenon_prepare_test name)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "LABELS;ENVIRONMENT")
    # The leak checker of clang 14 misreads the thread-local blocks of loaded libraries, and crashes.
    set(leaks "suppressions=${CMAKE_CURRENT_FUNCTION_LIST_DIR}/leaks.txt:intercept_tls_get_addr=0")
    set(environment
        TENON_BACKEND= TENON_PLUGIN_PATH= TENON_LOG= TENON_SYNC= TENON_TRACE= TENON_CACHE_DIR=
        TENON_POOL_EXACT= TENON_VARIANTS=
        "XDG_CACHE_HOME=${PROJECT_BINARY_DIR}/test-cache" OMP_WAIT_POLICY=passive
        "LSAN_OPTIONS=${leaks}:print_suppressions=0"
        ${arg_ENVIRONMENT})
    set_tests_properties(${name} PROPERTIES
        SKIP_RETURN_CODE 77 TIMEOUT 300 LABELS "${arg_LABELS}" ENVIRONMENT "${environment}")
endfunction()

# tenon_add_test_plugin(target NAME name SOURCES files... [other arguments of tenon_add_plugin])
#
# Kernels that only tests use, for each backend, in the folder that support_load() looks in. Makes
# `target` stand for them all.
function(tenon_add_test_plugin target)
    set(CMAKE_LIBRARY_OUTPUT_DIRECTORY "${TENON_BUILD_LIBDIR}/tenon-tests$<0:>")
    add_custom_target(${target})
    get_property(backends GLOBAL PROPERTY TENON_BACKEND_NAMES)
    foreach(backend IN LISTS backends)
        tenon_add_plugin(${target}_${backend} BACKEND ${backend} ${ARGN})
        add_dependencies(${target} ${target}_${backend})
    endforeach()
endfunction()

# tenon_add_layer_test(name target order_file)
#
# The test layers-NAME, which fails if the objects of `target` call upward through the layers that
# `order_file` lists. That file lies beside the target's CMakeLists.txt, and tests/layers/check.sh
# describes it.
function(tenon_add_layer_test name target order_file)
    add_test(NAME layers-${name} COMMAND "${PROJECT_SOURCE_DIR}/tests/layers/check.sh"
                                         "${order_file}" "$<TARGET_OBJECTS:${target}>")
    tenon_prepare_test(layers-${name} ENVIRONMENT "NM=${CMAKE_NM}")
endfunction()
