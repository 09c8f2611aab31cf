add_executable(fika-bench-floor EXCLUDE_FROM_ALL floor.cpp)
target_link_libraries(fika-bench-floor PRIVATE fika_archive fika_warnings third_party::pugixml third_party::tree_sitter_java)
