tenon_add_test_plugin(probes NAME probes SOURCES probes.tn.c)
foreach(suite arguments sizes handles results)
    tenon_add_test(launch-${suite} SOURCES ${suite}.c ON_EACH_BACKEND DEPENDS probes)
endforeach()
tenon_add_test_plugin(required NAME required SOURCES required.tn.c
                      NATIVE_SOURCES required_native.tn.c)
tenon_add_test(launch-requirements SOURCES requirements.c ON_EACH_BACKEND DEPENDS required tenon_command)
