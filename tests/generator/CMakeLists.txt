tenon_add_test(generator WHITE_BOX SOURCES generator.c)
