# Declared in every build, since only an optimised one gets through whole JDKs quickly.

add_executable(parse-classes EXCLUDE_FROM_ALL parse_classes.cpp)
target_include_directories(parse-classes PRIVATE ..)
target_link_libraries(parse-classes PRIVATE fika_archive fika_classfile fika_warnings)
