tenon_add_test(signature-kernels SOURCES kernels.c WHITE_BOX)
tenon_add_test(signature-structs SOURCES structs.c WHITE_BOX)
