file(GLOB everyday_sources CONFIGURE_DEPENDS everyday/*.c)
target_sources(tenon-bench PRIVATE ${everyday_sources})
set_source_files_properties(everyday/baseline.c PROPERTIES OBJECT_DEPENDS "${baselines}")
