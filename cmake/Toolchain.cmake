# The compilers for FIKA_TARGET, which is one of the targets of scripts/release. FIKA_PREFIX holds its libraries.
# Linux has the compiler and the C library of an ordinary build, and so its speed. Zig has Clang with the others' headers.

set(CMAKE_TRY_COMPILE_PLATFORM_VARIABLES FIKA_TARGET FIKA_PREFIX FIKA_ZIG)
set(CMAKE_TRY_COMPILE_TARGET_TYPE STATIC_LIBRARY)
string(REGEX REPLACE ".*-" "" CMAKE_SYSTEM_PROCESSOR ${FIKA_TARGET})
string(REPLACE arm64 aarch64 CMAKE_SYSTEM_PROCESSOR ${CMAKE_SYSTEM_PROCESSOR})

if(FIKA_TARGET MATCHES "^linux")
    set(CMAKE_SYSTEM_NAME Linux)
    set(CMAKE_C_COMPILER ${CMAKE_SYSTEM_PROCESSOR}-linux-gnu-gcc)
    set(CMAKE_CXX_COMPILER ${CMAKE_SYSTEM_PROCESSOR}-linux-gnu-g++)
else()
    if(FIKA_TARGET MATCHES "^macos")
        set(CMAKE_SYSTEM_NAME Darwin)
        # CMake asks for it, though only shared libraries need it.
        set(CMAKE_INSTALL_NAME_TOOL false)
        set(triple ${CMAKE_SYSTEM_PROCESSOR}-macos.13.0)
    else()
        set(CMAKE_SYSTEM_NAME Windows)
        set(triple ${CMAKE_SYSTEM_PROCESSOR}-windows-gnu)
    endif()
    set(CMAKE_C_COMPILER ${FIKA_ZIG} cc -target ${triple})
    set(CMAKE_CXX_COMPILER ${FIKA_ZIG} c++ -target ${triple})
    set(CMAKE_USER_MAKE_RULES_OVERRIDE ${CMAKE_CURRENT_LIST_DIR}/ZigRules.cmake)
    # Zig adds debug information unasked.
    set(CMAKE_C_FLAGS_INIT -g0)
    set(CMAKE_CXX_FLAGS_INIT -g0)
endif()

set(CMAKE_FIND_ROOT_PATH ${FIKA_PREFIX})
set(CMAKE_PREFIX_PATH /)
set(CMAKE_FIND_ROOT_PATH_MODE_INCLUDE ONLY)
set(CMAKE_FIND_ROOT_PATH_MODE_LIBRARY ONLY)
set(CMAKE_FIND_ROOT_PATH_MODE_PROGRAM NEVER)
