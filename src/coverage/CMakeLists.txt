fika_module(coverage USES flow program LIBRARIES third_party::gumbo third_party::pugixml TEST_LIBRARIES rapidcheck)
