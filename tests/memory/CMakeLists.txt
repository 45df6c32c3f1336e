foreach(suite buffers pool)
    tenon_add_test(memory-${suite} SOURCES ${suite}.c ON_EACH_BACKEND DEPENDS probes)
endforeach()
