# The fixture "installed": TENON_STAGED_PREFIX holds an install that was made elsewhere and moved.
add_test(NAME packaging-stage COMMAND bash "${CMAKE_CURRENT_SOURCE_DIR}/stage.sh"
         "${CMAKE_COMMAND}" "${PROJECT_BINARY_DIR}" $<CONFIG> "${TENON_STAGED_PREFIX}")
tenon_prepare_test(packaging-stage LABELS cmake)
set_tests_properties(packaging-stage PROPERTIES FIXTURES_SETUP installed)

add_test(NAME packaging-run-paths COMMAND bash "${CMAKE_CURRENT_SOURCE_DIR}/run-paths.sh"
         "${PROJECT_BINARY_DIR}/bin" "${TENON_BUILD_LIBDIR}" "${TENON_STAGED_PREFIX}")
tenon_prepare_test(packaging-run-paths LABELS cmake)
set_tests_properties(packaging-run-paths PROPERTIES FIXTURES_REQUIRED installed)

tenon_add_project_test(installed BACKENDS cpu)
tenon_add_project_test(packages BACKENDS cpu ARGUMENTS "${PROJECT_BINARY_DIR}")
tenon_add_project_test(packagers BACKENDS cpu ARGUMENTS $<TARGET_FILE:print-answer>)
tenon_add_project_test(fetch BACKENDS cpu)
tenon_add_project_test(new-backend)
