file(GLOB sources CONFIGURE_DEPENDS *.c)
tenon_add_test(algo SOURCES ${sources} ON_EACH_BACKEND DEPENDS algo)
