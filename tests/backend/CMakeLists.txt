tenon_add_test(backend-library SOURCES library.c LIBRARIES ${CMAKE_DL_LIBS})
