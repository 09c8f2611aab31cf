# Packs the folder CLASSES into JAR, in a fixed order and with a fixed date.
file(GLOB_RECURSE entries RELATIVE ${CLASSES} ${CLASSES}/*.class)
execute_process(COMMAND ${CMAKE_COMMAND} -E tar cf ${JAR} --format=zip "--mtime=2000-01-01 00:00:00 UTC" ${entries}
                WORKING_DIRECTORY ${CLASSES} COMMAND_ERROR_IS_FATAL ANY)
