fika_module(base LIBRARIES Threads::Threads TEST_LIBRARIES rapidcheck)
target_link_libraries(fika_base PUBLIC third_party::fmt third_party::robin_map)
