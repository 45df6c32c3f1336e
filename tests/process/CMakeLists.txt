find_package(Threads REQUIRED)
tenon_add_test(process-lifetime SOURCES lifetime.c ON_EACH_BACKEND
               LIBRARIES Threads::Threads DEPENDS probes)
tenon_add_test(process-threads SOURCES threads.c ON_EACH_BACKEND
               LIBRARIES Threads::Threads DEPENDS probes)
tenon_add_test(process-unusual-threads SOURCES unusual_threads.c ON_EACH_BACKEND
               LIBRARIES tenon_compile_fixture Threads::Threads m DEPENDS tenon_backends)
if(TARGET tenon_backend_cpu)
    tenon_add_test(process-no-memory SOURCES no_memory.c scarcity.c
                   LIBRARIES tenon_compile_fixture ${CMAKE_DL_LIBS} DEPENDS probes vec fv)
    set_source_files_properties(scarcity.c PROPERTIES COMPILE_OPTIONS -fno-builtin)
endif()

find_program(LOCALEDEF localedef)
if(LOCALEDEF AND EXISTS /usr/share/i18n/locales/tr_TR)
    set(locale "${TENON_BUILD_LIBDIR}/locales/tr_TR.ISO-8859-9")
    add_custom_command(
        OUTPUT "${locale}/LC_CTYPE"
        COMMAND "${CMAKE_COMMAND}" -E make_directory "${locale}"
        COMMAND "${LOCALEDEF}" -i tr_TR -f ISO-8859-9 "${locale}"
        VERBATIM)
    add_custom_target(turkish_locale DEPENDS "${locale}/LC_CTYPE")
    add_dependencies(test-process-lifetime turkish_locale)
endif()
