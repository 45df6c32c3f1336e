add_test(NAME manual COMMAND bash "${CMAKE_CURRENT_SOURCE_DIR}/check.sh" "${PROJECT_SOURCE_DIR}")
tenon_prepare_test(manual)
