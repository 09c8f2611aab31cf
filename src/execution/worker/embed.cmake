# embed_jar(<name> FOLDER <sources> [STUBS <sources>])
#
# Compiles a folder of Java, and links the jar into fika_worker between fika_<name>_jar and fika_<name>_jar_end.
# STUBS declare what the code needs of a library that it meets only at run time. They are not packed.

find_program(FIKA_JAVAC javac HINTS ENV JAVA_HOME PATH_SUFFIXES bin REQUIRED DOC "The javac of a JDK 11 or later")

function(embed_jar name)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "FOLDER;STUBS" "")
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${arg_FOLDER}/*.java)
    if(arg_STUBS)
        file(GLOB_RECURSE stubs CONFIGURE_DEPENDS ${arg_STUBS}/*.java)
        set(stub_options -implicit:none -sourcepath ${CMAKE_CURRENT_SOURCE_DIR}/${arg_STUBS})
    endif()
    set(classes ${CMAKE_CURRENT_BINARY_DIR}/${name}-classes)
    set(jar ${CMAKE_CURRENT_BINARY_DIR}/${name}.jar)
    set(source ${CMAKE_CURRENT_BINARY_DIR}/${name}_jar.cpp)

    # From JDK 20 on, the `options` lint warns that release 8 is old.
    add_custom_command(OUTPUT ${source} BYPRODUCTS ${jar} DEPENDS ${sources} ${stubs} pack.cmake
        COMMENT "Building ${name}.jar" VERBATIM
        COMMAND ${CMAKE_COMMAND} -E rm -rf ${classes}
        COMMAND ${CMAKE_COMMAND} -E make_directory ${classes}
        COMMAND ${FIKA_JAVAC} -J-XX:TieredStopAtLevel=1 -J-XX:+UseSerialGC --release 8 -encoding UTF-8 -proc:none
                -Xlint:all,-options -Werror -classpath ${classes} ${stub_options} -d ${classes} ${sources}
        COMMAND ${CMAKE_COMMAND} -DCLASSES=${classes} -DJAR=${jar} -DNAME=${name} -DSOURCE=${source}
                -P ${CMAKE_CURRENT_SOURCE_DIR}/pack.cmake)
    set_source_files_properties(${source} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
    target_sources(fika_worker PRIVATE ${source})
endfunction()
