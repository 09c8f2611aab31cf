# These wait for a JVM, a process or a few small files. With less optimisation they compile a quarter faster.
set(fika_cold_modules cli construction explore generate junit markdown openvex process proof reduce runners sandbox text
    vcs verify worker workspace)
# These hold the innermost loops. In a merged file, GCC's limit on growth would stop it from inlining in them.
set(fika_hottest_modules archive classfile frameworks program source)

# A source whose name ends in _linux, _macos, _posix or _windows is only for those systems.
if(WIN32)
    set(fika_other_systems "linux|macos|posix")
elseif(APPLE)
    set(fika_other_systems "linux|windows")
else()
    set(fika_other_systems "macos|windows")
endif()

# fika_module(<name> [USES <module>...] [LIBRARIES <target>...] [TEST_USES <module>...] [TEST_LIBRARIES <target>...])
#
# Makes the library fika_<name> from the calling folder, and the test program <name>_test from the same place under
# tests/. LIBRARIES are private, so that only the module that needs a library pays for its headers. With FIKA_MERGE,
# fika_<name> is only an alias, so further settings go to the target that this leaves in the variable `library`.
function(fika_module name)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "USES;LIBRARIES;TEST_USES;TEST_LIBRARIES")
    list(TRANSFORM arg_USES PREPEND fika_)
    list(TRANSFORM arg_TEST_USES PREPEND fika_)
    file(RELATIVE_PATH place ${PROJECT_SOURCE_DIR}/src ${CMAKE_CURRENT_SOURCE_DIR})
    fika_merged_name(merged ${place})

    file(GLOB sources CONFIGURE_DEPENDS *.cpp)
    list(FILTER sources EXCLUDE REGEX "/main\\.cpp$")
    list(FILTER sources EXCLUDE REGEX "_(${fika_other_systems})\\.cpp$")
    set(options "")
    set(merged_sources ${merged})
    if(name IN_LIST fika_cold_modules)
        set(options $<$<CONFIG:Release>:-O1>)
        set(merged_sources ${merged}_cold)
    elseif(name IN_LIST fika_hottest_modules AND CMAKE_BUILD_TYPE STREQUAL "Release")
        set(merged_sources ${name})
    endif()
    # spdlog, which only cli has, makes a file compile the whole of fmt.
    if(FIKA_MERGE AND NOT name STREQUAL "cli")
        set(library fika_modules)
        add_library(fika_${name} ALIAS ${library})
        if(WIN32 AND name MATCHES "^(platform|process)$")
            # Windows' macros take common words.
            set(merged_sources system)
        endif()
        fika_merge(${library} ${merged_sources} SOURCES ${sources} OPTIONS ${options})
    else()
        set(library fika_${name})
        add_library(${library} STATIC ${sources})
        target_compile_options(${library} PRIVATE ${options})
        target_link_libraries(${library} PUBLIC ${arg_USES})
    endif()
    target_include_directories(${library} PUBLIC ${PROJECT_SOURCE_DIR}/include)
    target_link_libraries(${library} PRIVATE fika_warnings ${arg_LIBRARIES})
    set(library ${library} PARENT_SCOPE)

    # A module's tests may include its private headers.
    file(GLOB tests CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/tests/${place}/*.cpp)
    if(NOT FIKA_TESTS OR NOT tests)
        return()
    elseif(FIKA_MERGE)
        set(program all_tests)
        set(selection ${PROJECT_SOURCE_DIR}/tests/${place})
        fika_merge(${program} ${merged}_tests SOURCES ${tests} INCLUDES ${CMAKE_CURRENT_SOURCE_DIR})
    else()
        set(program ${name}_test)
        set(selection "")
        add_executable(${program} EXCLUDE_FROM_ALL ${tests})
        target_include_directories(${program} PRIVATE .)
    endif()
    add_dependencies(unit-tests ${program})
    target_link_libraries(${program} PRIVATE fika_${name} fika_test_helpers fika_warnings
                          ${arg_TEST_USES} ${arg_TEST_LIBRARIES})
    add_test(NAME ${name} COMMAND ${program} --gtest_brief=1 ${selection})
    set_tests_properties(${name} PROPERTIES LABELS unit)
endfunction()
