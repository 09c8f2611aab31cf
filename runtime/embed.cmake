# Run with `cmake -P`. Has Maven build the runtime, and writes SOURCE, which holds its jars and Gradle's init
# scripts, each between the symbols fika_<name> and fika_<name>_end. INPUTS lists the files that the jars are made from,
# and JARS may name a folder that holds them already. The Maven extension is also copied to EXTENSION.

if(NOT JARS)
    # The jars are kept under the digest of their inputs, so that all build folders share one run of Maven.
    execute_process(COMMAND ${MAVEN} --batch-mode --version OUTPUT_VARIABLE digest COMMAND_ERROR_IS_FATAL ANY)
    foreach(input IN LISTS INPUTS)
        file(SHA256 ${CMAKE_CURRENT_LIST_DIR}/${input} content)
        string(SHA256 digest "${digest} ${input} ${content}")
    endforeach()
    set(JARS ${STORE}/${digest})
    file(LOCK ${JARS} DIRECTORY)
    if(NOT EXISTS ${JARS}/built)
        set(ENV{MAVEN_OPTS} "-XX:TieredStopAtLevel=1 -XX:+UseSerialGC $ENV{MAVEN_OPTS}")
        execute_process(COMMAND ${MAVEN} --batch-mode --quiet --file ${CMAKE_CURRENT_LIST_DIR} -Doutput=${JARS}
                                -Dmaven.test.skip package
                        OUTPUT_VARIABLE log ERROR_VARIABLE log RESULT_VARIABLE failed)
        if(failed)
            message(NOTICE "${log}")
            message(FATAL_ERROR "Maven could not build runtime/. Without a network, set FIKA_RUNTIME_JARS.")
        endif()
        file(TOUCH ${JARS}/built)
    endif()
endif()

# The assembler copies the bytes, so no compiler has to parse them. The digest is for ccache, which sees no other sign
# that they have changed.
function(embed name file)
    cmake_path(REPLACE_FILENAME SOURCE ${name} OUTPUT_VARIABLE copy)
    file(COPY_FILE ${file} ${copy})
    file(SHA256 ${copy} digest)
    string(CONFIGURE [[
__asm__("/* @digest@ */ " CONSTANTS "\n"
        ".global " PREFIX "fika_@name@, " PREFIX "fika_@name@_end\n"
        PREFIX "fika_@name@: .incbin \"@copy@\"\n"
        PREFIX "fika_@name@_end: .byte 0\n"
        ".text");
]] block @ONLY)
    set(text "${text}${block}" PARENT_SCOPE)
endfunction()

set(text [[
#if defined(__APPLE__)
#define CONSTANTS ".const"
#define PREFIX "_"
#elif defined(_WIN32)
#define CONSTANTS ".section .rdata,\"dr\""
#define PREFIX ""
#else
#define CONSTANTS ".section .rodata"
#define PREFIX ""
#endif
]])
embed(worker_jar ${JARS}/runtime.jar)
foreach(name junit agent recorder maven)
    embed(${name}_jar ${JARS}/runtime-${name}.jar)
endforeach()
foreach(name classpath fetch record write)
    embed(${name}_script ${CMAKE_CURRENT_LIST_DIR}/../share/fika-${name}.init.gradle)
endforeach()
file(WRITE ${SOURCE} "${text}")
file(COPY_FILE ${JARS}/runtime-maven.jar ${EXTENSION})
