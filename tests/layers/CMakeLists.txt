add_test(NAME layers-checker COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/breaches.sh" "${CMAKE_C_COMPILER}")
tenon_prepare_test(layers-checker)

# add_plugin_layers_test(folder target): the order that plugins/FOLDER/layers.txt declares.
function(add_plugin_layers_test folder target)
    if(TARGET ${target})
        add_test(NAME layers-${folder} COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/check.sh"
                 "${PROJECT_SOURCE_DIR}/plugins/${folder}/layers.txt" "$<TARGET_OBJECTS:${target}>")
        tenon_prepare_test(layers-${folder} ENVIRONMENT "NM=${CMAKE_NM}")
    endif()
endfunction()
add_plugin_layers_test(mpi tenon_mpi)
# Every backend's build of fv has the same host code.
get_property(backends GLOBAL PROPERTY TENON_BACKEND_NAMES)
list(POP_FRONT backends backend)
add_plugin_layers_test(fv fv_${backend})
