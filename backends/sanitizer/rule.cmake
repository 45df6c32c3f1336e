# How kernels are built for the sanitizer backend: as for cpu, but unoptimised, with debug
# information, and with a call before each access to memory. compiler.c does the same at run time.
include("${CMAKE_CURRENT_LIST_DIR}/../cpu/rule.cmake" OPTIONAL)

function(tenon_sanitizer_resolve typed)
    if(COMMAND tenon_cpu_resolve)
        tenon_cpu_resolve("${typed}")
    else()
        set(PROBLEM "the sanitizer needs the cpu backend to be installed too")
    endif()
    set(TAGS "${TAGS}" PARENT_SCOPE)
    set(PROBLEM "${PROBLEM}" PARENT_SCOPE)
endfunction()

# The calls are those of ThreadSanitizer and UndefinedBehaviorSanitizer, but neither's library is
# linked: dialect/tn_hooks.h takes their place. Warnings are left to the build for cpu.
function(tenon_sanitizer_rule tag contract)
    _tenon_cpu_compiler(compiler)
    get_property(dialect GLOBAL PROPERTY TENON_sanitizer_DIALECT)
    set(fusing off)
    if(contract)
        set(fusing fast)
    endif()
    set(checks -fsanitize=array-bounds -mllvm -tsan-instrument-read-before-write)
    if(CMAKE_C_COMPILER_ID STREQUAL "GNU")
        # Variables keep their places, and lie in the order of their declarations.
        set(checks -fsanitize=bounds-strict -fstack-reuse=none -fno-stack-protector
                   --param=min-size-for-stack-sharing=2147483647)
    elseif(CMAKE_C_COMPILER_VERSION VERSION_GREATER_EQUAL 15)
        list(APPEND checks -fstrict-flex-arrays=2) # or a struct's last array has no bounds
    endif()
    set(common ${compiler} -std=gnu11 -fsigned-char -fno-math-errno -ffp-contract=${fusing}
               -DTN_CONTRACT=$<BOOL:${contract}> -fPIC -fvisibility=hidden
               -Werror=implicit-function-declaration -Werror=incompatible-pointer-types)
    set(plain -march=${tag} -fno-lto -fno-sanitize=all -fno-omit-frame-pointer -Wno-error)
    set(unoptimised -O0 -fgnu89-inline -Wno-unknown-pragmas -Wno-attributes -Wno-maybe-uninitialized
                    -Wno-unknown-warning-option)
    set(wraps frexp frexpf modf modff remquo remquof sincos sincosf)
    list(TRANSFORM wraps PREPEND -Wl,--wrap=)

    # A source's branch for TN_BACKEND_CPU may depend on that backend's options.
    set(OPTIONS ${TENON_CPU_OPTIONS} ${OPTIONS} PARENT_SCOPE)
    set(ENTRIES packed PARENT_SCOPE)
    set(PREPROCESS ${common} <FLAGS> ${plain} ${unoptimised} -E -x c <INPUT> -o <OUTPUT> PARENT_SCOPE)
    set(COMPILE ${common} <FLAGS> ${plain} ${unoptimised} -g -gdwarf-4 -gno-split-dwarf ${checks}
                -fsanitize=thread,integer-divide-by-zero,signed-integer-overflow
                -c <INPUT> -o <OUTPUT>.o
        COMMAND ${common} ${plain} -O1 -foptimize-sibling-calls -DTN_TAG=${tag}
                -c -x c "${dialect}/tn_hooks.h" -o <OUTPUT>.hooks.o
        COMMAND ${common} <FLAGS> ${plain} -Wno-unused-command-line-argument -shared <OUTPUT>.o
                <OUTPUT>.hooks.o -o <OUTPUT> ${wraps} -Wl,-z,defs -Wl,--as-needed -lm
        PARENT_SCOPE)
endfunction()
