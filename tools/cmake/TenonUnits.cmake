# Compiles each kernel source for each tag, by the backend's rule. These functions read the arg_* of
# tenon_add_plugin().

function(_tenon_kernel_options target backend result)
    string(TOUPPER "TENON_${backend}_OPTIONS" variable)
    set(options ${${variable}} ${arg_OPTIONS})
    set(inexact "fast[-_]math|^-Ofast|(relaxed|finite|unsafe|associative)-math|fp-model=(fast|aggressive)")
    foreach(option IN LISTS options)
        if(option MATCHES "^-fno-honor-" OR (option MATCHES "${inexact}" AND NOT option MATCHES "^-fno-"))
            message(FATAL_ERROR "${target}: kernels cannot be built with ${option}, which drops "
                                "NaN checks and changes sums; CONTRACT governs fused multiply-add")
        endif()
    endforeach()
    set(${result} "${options}" PARENT_SCOPE)
endfunction()

# Each element of a target's list property after a prefix. The list may hold generator expressions.
function(_tenon_prefixed target property prefix result)
    set(list "$<TARGET_GENEX_EVAL:${target},$<TARGET_PROPERTY:${target},${property}>>")
    set(joined "$<JOIN:${list},$<SEMICOLON>${prefix}>")
    set(${result} "$<$<NOT:$<STREQUAL:${joined},>>:${prefix}${joined}>" PARENT_SCOPE)
endfunction()

function(_tenon_fill_command command flags input output result)
    string(REPLACE "<INPUT>" "${input}" command "${command}")
    string(REPLACE "<OUTPUT>" "${output}" command "${command}")
    string(REPLACE "<FLAGS>" "${flags}" command "${command}")
    set(${result} COMMAND "${command}" PARENT_SCOPE)
endfunction()

# The command that runs the generator. In a cross build, CMake would not resolve a target's name.
function(_tenon_generator result)
    set(emulator "")
    if(CMAKE_CROSSCOMPILING)
        set(emulator ${CMAKE_CROSSCOMPILING_EMULATOR})
    endif()
    set(${result} ${emulator} $<TARGET_FILE:Tenon::generate> PARENT_SCOPE)
endfunction()

# The generator runs the rule's PREPROCESS itself, so the words that CMake would act on are resolved
# or marked for it.
function(_tenon_preprocess_words flags input output result)
    _tenon_fill_command("${PREPROCESS}" "${flags};-DTN_RECORDS" "${input}" "${output}" words)
    list(POP_FRONT words keyword program)
    if(TARGET "${program}")
        set(program "$<TARGET_FILE:${program}>")
    endif()
    list(TRANSFORM words REPLACE "^COMMAND$" "&&")
    list(TRANSFORM words REPLACE "^(&&|\\|\\|?|<|[12]?>>?|2>&1)$" "shell:\\1")
    set(${result} "${program}" "${words}" PARENT_SCOPE)
endfunction()

# Reads what the rule set, and `flags`, `include` and `dialect`.
function(_tenon_add_unit source stem label)
    cmake_path(GET source EXTENSION LAST_ONLY suffix)
    set(translated "${stem}.translated${suffix}")
    _tenon_preprocess_words("${flags}" "${translated}" "${stem}.i" preprocess)
    set(generated "${stem}.image")
    set(compile "")
    if(COMPILE)
        set(generated "${stem}.c")
        _tenon_fill_command("${COMPILE}" "${flags}" "${generated}" "${stem}.image" compile)
    endif()
    _tenon_generator(generate)
    add_custom_command(
        OUTPUT "${stem}.image"
        BYPRODUCTS "${stem}.records" "${stem}.digests" "${stem}.requirements"
        COMMAND ${generate} unit "stem=${stem}" "source=${source}" entries=${ENTRIES}
                "output=${generated}" "foreign=${include}/tenon" "foreign=${dialect}"
                "translated=${translated}" -- ${preprocess}
        ${compile}
        DEPENDS Tenon::generate "${source}"
        DEPFILE "${stem}.d"
        COMMENT "Building kernels ${label}"
        COMMAND_EXPAND_LISTS VERBATIM)
endfunction()

# Gives all of NATIVE_SOURCES, and those that apply to this tag. An entry is FILE or TAG=FILE.
function(_tenon_native_sources target backend tag all_result chosen_result)
    set(all "")
    set(chosen "")
    foreach(source IN LISTS arg_NATIVE_SOURCES)
        set(only "")
        if(source MATCHES "^([^/=]+)=(.+)$")
            set(only "${CMAKE_MATCH_1}")
            set(source "${CMAKE_MATCH_2}")
        endif()
        _tenon_make_absolute(source)
        list(APPEND all "${source}")
        cmake_path(GET source EXTENSION LAST_ONLY suffix)
        if(NOT suffix IN_LIST NATIVE)
            if(DEFINED arg_BACKEND)
                message(FATAL_ERROR "${target}: ${source} is no native source of the ${backend} "
                                    "backend, whose suffix is \"${NATIVE}\"")
            endif()
            continue()
        endif()
        if(NOT only STREQUAL "")
            _tenon_resolve_tags("${target}: ${source}" ${backend} "${only}" only)
        endif()
        if(only STREQUAL "" OR tag IN_LIST only)
            list(APPEND chosen "${source}")
        endif()
    endforeach()
    list(REMOVE_DUPLICATES chosen)
    set(${all_result} "${all}" PARENT_SCOPE)
    set(${chosen_result} "${chosen}" PARENT_SCOPE)
endfunction()

# Gives the settings of "tenon-generate pack", and the files that it reads.
function(_tenon_add_units target backend tags folder settings_result inputs_result)
    get_property(include GLOBAL PROPERTY TENON_INCLUDE_DIR)
    get_property(dialect GLOBAL PROPERTY TENON_${backend}_DIALECT)
    _tenon_kernel_options(${target} ${backend} options)
    _tenon_prefixed(${target} TENON_DEFINES -D defines)
    _tenon_prefixed(${target} TENON_INCLUDE_DIRECTORIES -I folders)
    set(contract ON)
    if(DEFINED arg_CONTRACT AND NOT arg_CONTRACT)
        set(contract OFF)
    endif()

    set(settings "")
    set(inputs "")
    foreach(tag IN LISTS tags)
        foreach(variable ENTRIES PREPROCESS COMPILE NATIVE)
            set(${variable} "")
        endforeach()
        set(OPTIONS "${options}")
        cmake_language(CALL tenon_${backend}_rule ${tag} ${contract})
        set(flags -DTN_DEVICE "-I${dialect}" "-I${include}" ${defines} ${folders} ${OPTIONS})
        _tenon_native_sources(${target} ${backend} ${tag} native_sources override_sources)
        set(unit_sources ${arg_SOURCES})
        string(REPLACE : _ tag_folder "${tag}")
        file(MAKE_DIRECTORY "${folder}/${tag_folder}")
        list(APPEND settings tag=${tag})
        foreach(kind unit override)
            if(kind STREQUAL "override")
                list(APPEND flags -DTN_NATIVE)
            endif()
            foreach(source IN LISTS ${kind}_sources)
                cmake_path(GET source FILENAME name)
                string(SHA256 place "${kind}${source}")
                string(SUBSTRING ${place} 0 8 place)
                set(stem "${folder}/${tag_folder}/${name}.${place}")
                _tenon_add_unit("${source}" "${stem}" "${name} of ${target} for ${tag}")
                list(APPEND settings "${kind}=${stem}")
                list(APPEND inputs "${stem}.image")
            endforeach()
        endforeach()
    endforeach()

    _tenon_require_sources(${target} ${arg_SOURCES} ${native_sources})

    # Every native source counts in the digest, used or not, so that all builds agree on it.
    foreach(source IN LISTS native_sources arg_HOST_SOURCES)
        if(NOT source MATCHES "^\\$<")
            list(APPEND settings "source=${source}")
            list(APPEND inputs "${source}")
        endif()
    endforeach()
    set(${settings_result} "${settings}" PARENT_SCOPE)
    set(${inputs_result} "${inputs}" PARENT_SCOPE)
endfunction()
