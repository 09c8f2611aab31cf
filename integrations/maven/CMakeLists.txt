# The core extension by which a Maven build describes itself. It is compiled against the installed Maven.

find_program(FIKA_JAVAC javac HINTS ENV JAVA_HOME PATH_SUFFIXES bin REQUIRED DOC "The javac of a JDK 11 or later")
find_program(FIKA_MAVEN mvn REQUIRED)
file(REAL_PATH ${FIKA_MAVEN} launcher)
cmake_path(GET launcher PARENT_PATH programs)
find_path(FIKA_MAVEN_HOME bin/m2.conf HINTS ${programs}/.. ENV MAVEN_HOME PATHS /usr/share/maven REQUIRED)
file(GLOB libraries ${FIKA_MAVEN_HOME}/lib/*.jar)
list(JOIN libraries : class_path)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS src/main/java/*.java)
set(classes ${CMAKE_CURRENT_BINARY_DIR}/classes)
set(jar ${PROJECT_BINARY_DIR}/share/fika-api-finder/fika-classpath.jar)
add_custom_command(OUTPUT ${jar} DEPENDS ${sources} COMMENT "Building fika-classpath.jar" VERBATIM
    COMMAND ${CMAKE_COMMAND} -E rm -rf ${classes}
    COMMAND ${CMAKE_COMMAND} -E copy_directory ${CMAKE_CURRENT_SOURCE_DIR}/src/main/resources ${classes}
    COMMAND ${FIKA_JAVAC} -J-XX:TieredStopAtLevel=1 --release 8 -proc:none -nowarn -classpath ${class_path}
            -d ${classes} ${sources}
    COMMAND ${CMAKE_COMMAND} -E chdir ${classes} ${CMAKE_COMMAND} -E tar cf ${jar} --format=zip --mtime=2000-01-01
            META-INF fika)
add_custom_target(maven_extension ALL DEPENDS ${jar})

include(GNUInstallDirs)
install(FILES ${jar} DESTINATION ${CMAKE_INSTALL_DATADIR}/${PROJECT_NAME})
