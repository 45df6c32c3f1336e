# The fixture "installed": TENON_STAGED_PREFIX holds an install that was made elsewhere and moved.
add_test(NAME packaging-stage COMMAND bash "${CMAKE_CURRENT_SOURCE_DIR}/stage.sh"
         "${CMAKE_COMMAND}" "${PROJECT_BINARY_DIR}" $<CONFIG> "${TENON_STAGED_PREFIX}")
tenon_prepare_test(packaging-stage LABELS cmake)
set_tests_properties(packaging-stage PROPERTIES FIXTURES_SETUP installed)

tenon_add_project_test(installed BACKENDS cpu)
tenon_add_project_test(packages BACKENDS cpu ARGUMENTS "${PROJECT_BINARY_DIR}")
tenon_add_project_test(fetch BACKENDS cpu)
tenon_add_project_test(new-backend)
