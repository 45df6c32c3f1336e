tenon_add_test(base SOURCES base.c WHITE_BOX)
