file(GLOB sources CONFIGURE_DEPENDS *.c)
tenon_add_test(vec SOURCES ${sources} ON_EACH_BACKEND DEPENDS vec)

# One program holds a caller from each compiler that is installed.
set(objects "")
set(callers "")
set(cxx_callers "")
set(libraries "")
function(add_caller name compiler source)
    set(source "${CMAKE_CURRENT_SOURCE_DIR}/callers/${source}")
    add_custom_command(
        OUTPUT ${name}.o
        COMMAND "${compiler}" ${ARGN} -O1 -DCALLER=${name} "-I${PROJECT_SOURCE_DIR}/include"
                -MD -MF ${name}.d -c "${source}" -o ${name}.o
        DEPENDS "${source}"
        DEPFILE ${name}.d
        COMMENT "Compiling the caller ${name}"
        VERBATIM)
    set(objects ${objects} ${name}.o PARENT_SCOPE)
    set(callers "${callers}X(${name})" PARENT_SCOPE)
endfunction()

set(strict -fPIC -Wall -Wextra -Wpedantic -Werror)
set(families gcc clang)
set(cxx_compilers g++ clang++)
foreach(family cxx IN ZIP_LISTS families cxx_compilers)
    # Those on the path build for this machine, so a cross build names its own or has none.
    if(NOT CMAKE_CROSSCOMPILING)
        find_program(TENON_TEST_C_${family} ${family})
        find_program(TENON_TEST_CXX_${family} ${cxx})
    endif()
    if(TENON_TEST_C_${family})
        add_caller(c_by_${family} "${TENON_TEST_C_${family}}" caller.c -std=c11 ${strict})
    endif()
    if(TENON_TEST_CXX_${family})
        add_caller(cxx_by_${family} "${TENON_TEST_CXX_${family}}" caller.cpp -std=c++17 ${strict})
        string(APPEND cxx_callers "X(cxx_by_${family})")
        list(APPEND libraries stdc++)
    endif()
endforeach()

get_property(backends GLOBAL PROPERTY TENON_BACKEND_NAMES)
if("cuda" IN_LIST backends)
    find_package(CUDAToolkit QUIET)
    find_path(TENON_TEST_THRUST thrust/complex.h NO_DEFAULT_PATH
              PATHS ${CUDAToolkit_INCLUDE_DIRS} PATH_SUFFIXES cccl)
    if(TENON_TEST_THRUST AND TARGET CUDA::cudart_static)
        list(TRANSFORM CMAKE_CUDA_HOST_COMPILER PREPEND -ccbin= OUTPUT_VARIABLE host)
        add_caller(cuda_by_nvcc "${TENON_NVCC}" caller.cu ${host} -std=c++17 -Xcompiler -fPIC)
        list(APPEND libraries CUDA::cudart_static stdc++)
    endif()
endif()

if(callers)
    tenon_add_test(vec-callers SOURCES callers/main.c ${objects} ON_EACH_BACKEND
                   LIBRARIES ${libraries} DEPENDS vec)
    set_source_files_properties(callers/main.c PROPERTIES
        COMPILE_DEFINITIONS "CALLERS=${callers};CXX_CALLERS=${cxx_callers}")
endif()
