add_test(NAME layers-checker COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/breaches.sh" "${CMAKE_C_COMPILER}")
tenon_prepare_test(layers-checker)

tenon_add_layer_test(core tenon_core_objects "${PROJECT_SOURCE_DIR}/core/layers.txt")
if(TARGET tenon_mpi)
    tenon_add_layer_test(mpi tenon_mpi "${PROJECT_SOURCE_DIR}/plugins/mpi/layers.txt")
endif()
# Every backend's build of fv has the same host code.
get_property(backends GLOBAL PROPERTY TENON_BACKEND_NAMES)
list(POP_FRONT backends backend)
if(TARGET fv_${backend})
    tenon_add_layer_test(fv fv_${backend} "${PROJECT_SOURCE_DIR}/plugins/fv/layers.txt")
endif()

add_test(NAME layers-submission COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/submission.sh"
                                        "${PROJECT_SOURCE_DIR}/core")
tenon_prepare_test(layers-submission)
