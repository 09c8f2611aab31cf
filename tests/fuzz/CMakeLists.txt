# One libFuzzer program for each parser written here; scripts/fuzz runs them.
# Other builds only compile the entry points, so that they cannot rot.

function(fika_fuzzer name module)
    if(FIKA_FUZZ)
        add_executable(${name}_fuzzer ${name}_fuzzer.cpp)
        target_link_options(${name}_fuzzer PRIVATE -fsanitize=fuzzer)
    else()
        add_library(${name}_fuzzer OBJECT EXCLUDE_FROM_ALL ${name}_fuzzer.cpp)
        add_dependencies(unit-tests ${name}_fuzzer)
    endif()
    target_link_libraries(${name}_fuzzer PRIVATE fika_${module} fika_warnings)
endfunction()

fika_fuzzer(class_file classfile)
fika_fuzzer(exec coverage)
fika_fuzzer(gradle_script workspace)
target_include_directories(gradle_script_fuzzer PRIVATE ${PROJECT_SOURCE_DIR}/src/input/workspace)
fika_fuzzer(jdk_image archive)
fika_fuzzer(recording recording)
fika_fuzzer(zip archive)
