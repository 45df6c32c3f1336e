# The everyday suite builds its CUDA baselines when it runs, with this nvcc or else the one on PATH.
file(GLOB everyday_sources CONFIGURE_DEPENDS everyday/*.c)
target_sources(tenon-bench PRIVATE ${everyday_sources})
set_source_files_properties(everyday/baseline.c PROPERTIES
    OBJECT_DEPENDS "${baselines}" COMPILE_DEFINITIONS "BENCH_NVCC=\"${TENON_NVCC}\"")
