# Run with `cmake -P`. Has Maven build the runtime, and writes SOURCE, which holds its two jars between the symbols
# fika_<name>_jar and fika_<name>_jar_end. INPUTS lists the files that the jars are made from, and JARS may name a
# folder that holds them already. The third jar, the Maven extension, is copied to EXTENSION.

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
function(embed name jar)
    cmake_path(REPLACE_FILENAME SOURCE ${jar} OUTPUT_VARIABLE copy)
    file(COPY_FILE ${JARS}/${jar} ${copy})
    file(SHA256 ${copy} digest)
    string(CONFIGURE [[
__asm__("/* @digest@ */ .pushsection .rodata\n"
        ".global fika_@name@_jar, fika_@name@_jar_end\n"
        "fika_@name@_jar: .incbin \"@copy@\"\n"
        "fika_@name@_jar_end:\n"
        ".popsection");
]] block @ONLY)
    set(text "${text}${block}" PARENT_SCOPE)
endfunction()

embed(worker runtime.jar)
embed(junit runtime-junit.jar)
file(WRITE ${SOURCE} "${text}")
file(COPY_FILE ${JARS}/runtime-maven.jar ${EXTENSION})
