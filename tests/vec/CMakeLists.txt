file(GLOB sources CONFIGURE_DEPENDS *.c)
tenon_add_test(vec SOURCES ${sources} ON_EACH_BACKEND DEPENDS vec)
