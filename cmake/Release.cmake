# The options of an executable that scripts/release builds. It needs no library that its system may lack.

# A `char` has a sign everywhere, and a product is rounded before it is added to, as on x86-64.
add_compile_options(-ffunction-sections -fdata-sections -fsigned-char -ffp-contract=off)
add_link_options(-s)

if(CMAKE_SYSTEM_NAME STREQUAL "Linux")
    set(FIKA_STATIC ON)
    add_compile_definitions(FIKA_STATIC)
    # The linker warns of each function that would need the C library's shared modules at run time.
    add_link_options(-static LINKER:--gc-sections,--fatal-warnings)
elseif(APPLE)
    add_link_options(LINKER:-dead_strip)
else()
    add_compile_definitions(NOMINMAX WIN32_LEAN_AND_MEAN [[SPDLOG_EOL="\n"]])
    # Each thread gets the stack that it has on Linux.
    add_link_options(LINKER:--gc-sections,--stack,8388608)

    file(CONFIGURE OUTPUT manifest.rc CONTENT "1 24 \"${CMAKE_CURRENT_LIST_DIR}/windows.manifest\"\n")
    # Zig would first have to build its own.
    execute_process(COMMAND llvm-rc /no-preprocess /fo manifest.res manifest.rc
                    WORKING_DIRECTORY ${PROJECT_BINARY_DIR} COMMAND_ERROR_IS_FATAL ANY)
    add_link_options(${PROJECT_BINARY_DIR}/manifest.res)
endif()
