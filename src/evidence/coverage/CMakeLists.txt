fika_module(coverage USES dataflow frameworks program workspace LIBRARIES third_party::gumbo third_party::pugixml TEST_LIBRARIES rapidcheck)
