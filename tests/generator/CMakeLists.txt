tenon_add_test(generator WHITE_BOX
               SOURCES generator.c "${PROJECT_SOURCE_DIR}/core/generator/program/includes.c")
