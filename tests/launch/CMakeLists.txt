tenon_add_test_plugin(probes NAME probes SOURCES probes.tn.c)
foreach(suite arguments sizes handles results)
    tenon_add_test(launch-${suite} SOURCES ${suite}.c ON_EACH_BACKEND DEPENDS probes)
endforeach()
