fika_module(archive USES base LIBRARIES third_party::deflate third_party::pugixml TEST_LIBRARIES rapidcheck)
