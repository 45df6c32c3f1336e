# What a group is given: a declared size, and dynamic shared memory.
tenon_add_test(shared-lines SOURCES shared_lines.c WHITE_BOX)
tenon_add_test(shared-older-backend SOURCES older_backend.c ../device/toy.c WHITE_BOX)

get_property(backends GLOBAL PROPERTY TENON_BACKEND_NAMES)
if(backends)
    list(TRANSFORM backends PREPEND tenon_backend_)
    tenon_add_test_plugin(shared_forms NAME shared_forms SOURCES forms.tn.c)
    tenon_add_test(shared-kernels SOURCES shared_kernels.c ON_EACH_BACKEND
                   LIBRARIES tenon_compile_fixture DEPENDS ${backends} shared_forms)
endif()

if(TARGET tenon_backend_opencl)
    tenon_add_test(opencl-group-size SOURCES opencl_size.c LABELS opencl DEPENDS tenon_backend_opencl)
endif()

foreach(backend cuda hip)
    find_device_tag(${backend} arch)
    if(NOT TARGET tenon_fake_${backend} OR NOT arch)
        continue()
    endif()
    foreach(suite size shared)
        tenon_add_test(${backend}-group-${suite} SOURCES gpu_${suite}.c LABELS ${backend}
                       LIBRARIES tenon_fake_${backend} DEPENDS tenon_backend_${backend} shared_forms)
        target_compile_definitions(test-${backend}-group-${suite} PRIVATE
                                   "BACKEND=\"${backend}\"" "ARCH=\"${arch}\"")
    endforeach()
endforeach()
