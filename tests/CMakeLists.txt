find_library(CMOCKA_LIBRARY cmocka)
if(NOT CMOCKA_LIBRARY)
    tenon_summarize(tests "not built: cmocka was not found")
    return()
endif()

include(support/functions.cmake)

file(GLOB sources CONFIGURE_DEPENDS support/*.c)
add_library(tenon_test_support STATIC ${sources})
target_include_directories(tenon_test_support
    PUBLIC "${CMAKE_CURRENT_SOURCE_DIR}" "${PROJECT_SOURCE_DIR}/include")
target_link_libraries(tenon_test_support PUBLIC "${CMOCKA_LIBRARY}" m)

tenon_add_folders(.)
