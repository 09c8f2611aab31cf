fika_module(archive USES base LIBRARIES third_party::deflate TEST_LIBRARIES rapidcheck)
