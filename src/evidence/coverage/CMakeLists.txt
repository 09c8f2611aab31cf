fika_module(coverage USES dataflow program LIBRARIES third_party::gumbo third_party::pugixml TEST_LIBRARIES rapidcheck)
