tenon_add_test(trace SOURCES trace.c programs.c json.c ON_EACH_BACKEND DEPENDS steps)
