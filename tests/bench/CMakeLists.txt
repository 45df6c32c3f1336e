if(NOT TARGET tenon-bench OR NOT TARGET tenon_backend_cpu)
    return()
endif()
add_test(NAME bench COMMAND bash "${CMAKE_CURRENT_SOURCE_DIR}/check.sh" $<TARGET_FILE:tenon-bench>
                            "${PROJECT_SOURCE_DIR}")
tenon_prepare_test(bench LABELS cpu ENVIRONMENT TENON_BACKEND=cpu)
