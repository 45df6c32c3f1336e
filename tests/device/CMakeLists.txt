# The core alone, over a backend whose timing, memory and failures the tests decide.
foreach(suite fallbacks faults pressure stalls busy growth exact variables)
    tenon_add_test(device-${suite} WHITE_BOX SOURCES ${suite}.c toy.c)
endforeach()
