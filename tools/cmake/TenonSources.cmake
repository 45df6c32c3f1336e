# Stops CMake at a kernel source that neither exists nor is generated.

function(_tenon_is_generated source directory result)
    get_source_file_property(generated "${source}" DIRECTORY "${directory}" GENERATED)
    get_directory_property(children DIRECTORY "${directory}" SUBDIRECTORIES)
    foreach(child IN LISTS children)
        if(NOT generated)
            _tenon_is_generated("${source}" "${child}" generated)
        endif()
    endforeach()
    set(${result} "${generated}" PARENT_SCOPE)
endfunction()

# Under a project's old policies, CMake overlooks what another directory generates, and guesses at
# a missing suffix.
function(_tenon_settle_sources target)
    get_target_property(sources ${target}.sources SOURCES)
    foreach(source IN LISTS sources)
        _tenon_is_generated("${source}" "${CMAKE_SOURCE_DIR}" generated)
        if(generated)
            set_source_files_properties("${source}" TARGET_DIRECTORY ${target} PROPERTIES GENERATED ON)
        elseif(EXISTS "${source}.c" AND NOT EXISTS "${source}")
            message(FATAL_ERROR "${target}: there is no source ${source}, but there is ${source}.c")
        endif()
    endforeach()
endfunction()

# Only CMake knows of all that file(GENERATE) will write. It checks the sources of a target, but not
# what a custom command depends on, so files that are missing as yet get a target.
function(_tenon_require_sources target)
    set(missing "")
    foreach(source IN LISTS ARGN)
        if(IS_DIRECTORY "${source}")
            message(FATAL_ERROR "${target}: the source ${source} is a folder")
        elseif(NOT EXISTS "${source}")
            list(APPEND missing "${source}")
        endif()
    endforeach()
    if(missing)
        add_custom_target(${target}.sources SOURCES ${missing})
        cmake_language(EVAL CODE "cmake_language(DEFER DIRECTORY [[${CMAKE_SOURCE_DIR}]]
                                                 CALL _tenon_settle_sources [[${target}]])")
    endif()
endfunction()
