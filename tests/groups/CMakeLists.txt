# What a group is given: a declared size, and dynamic shared memory.
if(TARGET tenon_backend_opencl)
    tenon_add_test(opencl-group-size SOURCES opencl_size.c LABELS opencl DEPENDS tenon_backend_opencl)
endif()

foreach(backend cuda hip)
    find_device_tag(${backend} arch)
    if(NOT TARGET tenon_fake_${backend} OR NOT arch)
        continue()
    endif()
    foreach(suite size)
        tenon_add_test(${backend}-group-${suite} SOURCES gpu_${suite}.c LABELS ${backend}
                       LIBRARIES tenon_fake_${backend} DEPENDS tenon_backend_${backend})
        target_compile_definitions(test-${backend}-group-${suite} PRIVATE
                                   "BACKEND=\"${backend}\"" "ARCH=\"${arch}\"")
    endforeach()
endforeach()
