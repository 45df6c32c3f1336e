# A plugin's file name holds its set, so a new set would leave the old file to conflict with the new.
# Each configure notes where its plugins go. After a link this file runs as a script, and removes
# what earlier configures noted and no target makes now.

function(_tenon_read_notes pattern result)
    file(GLOB notes "${pattern}")
    set(paths "")
    foreach(note IN LISTS notes)
        file(READ "${note}" more)
        list(APPEND paths ${more})
    endforeach()
    set(${result} "${paths}" PARENT_SCOPE)
endfunction()

function(_tenon_remove_superseded target)
    set(folder "${CMAKE_BINARY_DIR}/CMakeFiles/tenon")
    get_property(begun GLOBAL PROPERTY TENON_NOTING_FILES)
    if(NOT begun)
        set_property(GLOBAL PROPERTY TENON_NOTING_FILES ON)
        _tenon_read_notes("${folder}/*/*.txt" earlier)
        list(REMOVE_DUPLICATES earlier)
        file(WRITE "${folder}/earlier/all.txt" "${earlier}")
        file(REMOVE_RECURSE "${folder}/now")
    endif()
    file(GENERATE OUTPUT "${folder}/now/${target}-$<CONFIG>.txt" CONTENT "$<TARGET_FILE:${target}>")
    add_custom_command(TARGET ${target} POST_BUILD
        COMMAND "${CMAKE_COMMAND}" "-DNOTES=${folder}" -P "${CMAKE_CURRENT_FUNCTION_LIST_FILE}"
        VERBATIM)
endfunction()

if(CMAKE_SCRIPT_MODE_FILE STREQUAL CMAKE_CURRENT_LIST_FILE)
    file(LOCK "${NOTES}" DIRECTORY)
    _tenon_read_notes("${NOTES}/earlier/*.txt" earlier)
    if(earlier)
        _tenon_read_notes("${NOTES}/now/*.txt" now)
        list(REMOVE_ITEM earlier ${now})
        file(REMOVE ${earlier} "${NOTES}/earlier/all.txt")
    endif()
endif()
