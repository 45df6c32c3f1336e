tenon_add_test(flow SOURCES main.c WHITE_BOX)
target_compile_definitions(test-flow PRIVATE "BUILT_FROM=\"${PROJECT_SOURCE_DIR}\"")
