fika_module(base USES platform LIBRARIES Threads::Threads third_party::iconv third_party::utfcpp TEST_LIBRARIES rapidcheck)
target_link_libraries(${library} PUBLIC third_party::fmt third_party::robin_map third_party::xxhash)
