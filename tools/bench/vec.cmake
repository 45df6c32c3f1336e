# The rows named vec.cg time the example's own solver and stencil.
add_dependencies(tenon-bench vec)
set(example "${PROJECT_SOURCE_DIR}/docs/examples/cg")
target_sources(tenon-bench PRIVATE "${example}/cg.c" "${example}/laplacian.c")
target_include_directories(tenon-bench PRIVATE "${example}/..")
if(NOT TENON_BUILD_EXAMPLES)
    tenon_add_plugin(laplacian NAME laplacian SOURCES "${example}/laplacian.tn.c")
endif()
add_dependencies(tenon-bench laplacian)
