fika_module(worker USES frameworks sandbox callgraph source workspace TEST_USES reach)

# The jars of runtime/ become a part of this module.
set(FIKA_RUNTIME_JARS "" CACHE PATH "A folder with runtime.jar and runtime-junit.jar, for offline builds")
set(runtime ${PROJECT_SOURCE_DIR}/runtime)
file(GLOB_RECURSE inputs CONFIGURE_DEPENDS RELATIVE ${runtime} ${runtime}/src/main/* ${runtime}/src/minimal-junit/*)
list(APPEND inputs pom.xml)
list(TRANSFORM inputs PREPEND ${runtime}/ OUTPUT_VARIABLE sources)
if(FIKA_RUNTIME_JARS)
    set(sources ${FIKA_RUNTIME_JARS}/runtime.jar ${FIKA_RUNTIME_JARS}/runtime-junit.jar)
else()
    find_program(FIKA_MAVEN mvn REQUIRED)
endif()
set(embedded ${CMAKE_CURRENT_BINARY_DIR}/runtime_jar.cpp)
add_custom_command(OUTPUT ${embedded} DEPENDS ${sources} ${runtime}/embed.cmake COMMENT "Building runtime.jar" VERBATIM
                   COMMAND ${CMAKE_COMMAND} -DMAVEN=${FIKA_MAVEN} "-DINPUTS=${inputs}" -DJARS=${FIKA_RUNTIME_JARS}
                           -DSTORE=${PROJECT_SOURCE_DIR}/.cache/runtime -DSOURCE=${embedded} -P ${runtime}/embed.cmake)
set_source_files_properties(${embedded} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
target_sources(fika_worker PRIVATE ${embedded})
