tenon_add_test_plugin(probes NAME probes SOURCES probes.tn.c)
foreach(suite arguments sizes handles results)
    tenon_add_test(launch-${suite} SOURCES ${suite}.c ON_EACH_BACKEND DEPENDS probes)
endforeach()

set(CMAKE_LIBRARY_OUTPUT_DIRECTORY "${TENON_BUILD_LIBDIR}/tenon-tests$<0:>")
get_property(backends GLOBAL PROPERTY TENON_BACKEND_NAMES)
if(backends)
    tenon_add_plugin(required SOURCES required.tn.c NATIVE_SOURCES required_native.tn.c)
    tenon_add_test(launch-requirements SOURCES requirements.c ON_EACH_BACKEND
                   DEPENDS required tenon_command)
endif()
