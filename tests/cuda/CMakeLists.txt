# The rules for tags and images need neither the toolkit nor a driver. See also tests/gpus.
set(backend "${PROJECT_SOURCE_DIR}/backends/cuda")
tenon_add_test(cuda-tags SOURCES tags.c "${backend}/tags.c" "${backend}/binary.c" LABELS cuda)
tenon_add_test(cuda-prologue SOURCES prologue.c "${backend}/prologue.c" LABELS cuda)
target_include_directories(test-cuda-prologue PRIVATE "${backend}")
