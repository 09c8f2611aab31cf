# Language level, warnings, sanitizers, and the tools that make rebuilds quick.

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
set(CMAKE_CXX_FLAGS_RELEASE "-O2 -DNDEBUG")

add_library(fika_warnings INTERFACE)
# Designated initialisers leave members at their defaults on purpose.
target_compile_options(fika_warnings INTERFACE -Wall -Wextra -Wpedantic -Wno-missing-field-initializers
                       $<$<BOOL:${FIKA_WERROR}>:-Werror>)
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
    # A unity file includes its sources, which GCC then takes for headers that several files might share.
    target_compile_options(fika_warnings INTERFACE -Wno-subobject-linkage)
    # The compiler otherwise spends a tenth of its time collecting its own garbage. The unit is KiB.
    target_compile_options(fika_warnings INTERFACE --param=ggc-min-heapsize=786432)
endif()
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
    # GCC 12 reports overlapping copies in every `"text" + std::string` (GCC bug 105329).
    target_compile_options(fika_warnings INTERFACE -Wno-restrict)
endif()

if(FIKA_TARGET)
    include(${CMAKE_CURRENT_LIST_DIR}/Release.cmake)
elseif(FIKA_SELF_CONTAINED)
    # Loading the shared C++ library would take longer than the rest of start-up.
    add_compile_options(-ffunction-sections -fdata-sections)
    add_link_options(-static-libstdc++ -static-libgcc LINKER:--gc-sections,--as-needed)
endif()

if(FIKA_SANITIZE)
    add_compile_options(-fsanitize=${FIKA_SANITIZE} -fno-sanitize-recover=all -fno-omit-frame-pointer)
    add_link_options(-fsanitize=${FIKA_SANITIZE})
    # GCC and Clang have no macro in common that says so.
    add_compile_definitions(FIKA_SANITIZED)
endif()

if(FIKA_FUZZ)
    add_compile_options(-fsanitize=fuzzer-no-link)
endif()

find_program(FIKA_CCACHE ccache)
if(FIKA_CCACHE)
    set(CMAKE_C_COMPILER_LAUNCHER ${FIKA_CCACHE})
    set(CMAKE_CXX_COMPILER_LAUNCHER ${FIKA_CCACHE})
endif()

find_program(FIKA_MOLD mold)
if(FIKA_MOLD AND CMAKE_BUILD_TYPE STREQUAL "Debug")
    include(CheckLinkerFlag)
    check_linker_flag(CXX -fuse-ld=mold FIKA_CAN_USE_MOLD)
    if(FIKA_CAN_USE_MOLD)
        add_link_options(-fuse-ld=mold)
    endif()
endif()

find_package(Threads REQUIRED)
