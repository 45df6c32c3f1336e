add_test(NAME layers-checker COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/breaches.sh" "${CMAKE_C_COMPILER}")
tenon_prepare_test(layers-checker)
