# Packs the folder CLASSES into JAR, in a fixed order and with a fixed date.
file(GLOB_RECURSE entries RELATIVE ${CLASSES} ${CLASSES}/*.class)
if(EXISTS ${CMAKE_CURRENT_LIST_DIR}/${NAME}/MANIFEST.MF)
    file(COPY ${CMAKE_CURRENT_LIST_DIR}/${NAME}/MANIFEST.MF DESTINATION ${CLASSES}/META-INF)
    list(PREPEND entries META-INF/MANIFEST.MF)
endif()
execute_process(COMMAND ${CMAKE_COMMAND} -E tar cf ${JAR} --format=zip "--mtime=2000-01-01 00:00:00 UTC" ${entries}
                WORKING_DIRECTORY ${CLASSES} COMMAND_ERROR_IS_FATAL ANY)

# SOURCE has the assembler copy the bytes, so no compiler has to parse them. The digest is for ccache, which sees no
# other sign that they have changed.
file(SHA256 ${JAR} digest)
file(CONFIGURE OUTPUT ${SOURCE} @ONLY CONTENT [[
__asm__("/* @digest@ */ .pushsection .rodata\n"
        ".global fika_@NAME@_jar, fika_@NAME@_jar_end\n"
        "fika_@NAME@_jar: .incbin \"@JAR@\"\n"
        "fika_@NAME@_jar_end:\n"
        ".popsection");
]])
