# These wait for a JVM, a process or a few small files. With less optimisation they compile a quarter faster.
set(fika_cold_modules cli construction explore generate junit markdown openvex process proof reduce runners sandbox text
    vcs verify worker workspace)

# fika_module(<name> [USES <module>...] [LIBRARIES <target>...] [TEST_USES <module>...] [TEST_LIBRARIES <target>...])
#
# Makes the library fika_<name> from the calling folder, and the test program <name>_test from the same place under
# tests/. LIBRARIES are private, so that only the module that needs a library pays for its headers.
function(fika_module name)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "USES;LIBRARIES;TEST_USES;TEST_LIBRARIES")
    list(TRANSFORM arg_USES PREPEND fika_)
    list(TRANSFORM arg_TEST_USES PREPEND fika_)

    file(GLOB sources CONFIGURE_DEPENDS *.cpp)
    list(FILTER sources EXCLUDE REGEX "/main\\.cpp$")
    add_library(fika_${name} STATIC ${sources})
    fika_precompile(fika_${name} fika_standard_headers)
    if(name IN_LIST fika_cold_modules)
        target_compile_options(fika_${name} PRIVATE $<$<CONFIG:Release>:-O1>)
    endif()
    target_include_directories(fika_${name} PUBLIC ${PROJECT_SOURCE_DIR}/include)
    target_link_libraries(fika_${name} PUBLIC ${arg_USES} PRIVATE fika_warnings ${arg_LIBRARIES})

    file(RELATIVE_PATH place ${PROJECT_SOURCE_DIR}/src ${CMAKE_CURRENT_SOURCE_DIR})
    file(GLOB tests CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/tests/${place}/*.cpp)
    if(FIKA_TESTS AND tests)
        add_executable(${name}_test EXCLUDE_FROM_ALL ${tests})
        add_dependencies(unit-tests ${name}_test)
        fika_precompile(${name}_test fika_test_headers)
        # A module's tests may include its private headers.
        target_include_directories(${name}_test PRIVATE .)
        target_link_libraries(${name}_test PRIVATE fika_${name} fika_test_helpers fika_warnings
                              ${arg_TEST_USES} ${arg_TEST_LIBRARIES})
        add_test(NAME ${name} COMMAND ${name}_test --gtest_brief=1)
        set_tests_properties(${name} PROPERTIES LABELS unit)
    endif()
endfunction()
