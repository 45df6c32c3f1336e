# The cooperative suite times its own kernels, and those of two examples.
set(examples "${PROJECT_SOURCE_DIR}/docs/examples")
target_sources(tenon-bench PRIVATE cooperative/problems.c cooperative/suite.c)
set_source_files_properties(cooperative/suite.c PROPERTIES OBJECT_DEPENDS "${baselines}")
set_source_files_properties(cooperative/problems.c PROPERTIES INCLUDE_DIRECTORIES "${examples}")

tenon_add_plugin(bench-cooperative SOURCES cooperative/kernels.tn.c)
add_dependencies(tenon-bench bench-cooperative)

function(bench_example_kernels name source)
    tenon_add_plugin(${name} SOURCES "${examples}/${source}" ${ARGN})
    add_dependencies(tenon-bench ${name})
endfunction()
bench_example_kernels(bench-nbody nbody/gravity.tn.c)
bench_example_kernels(bench-laplacian7 spectral/stiffness.tn.c DEFINES ORDER=7)
bench_example_kernels(bench-laplacian11 spectral/stiffness.tn.c DEFINES ORDER=11)
bench_example_kernels(bench-laplacian15 spectral/stiffness.tn.c DEFINES ORDER=15)
