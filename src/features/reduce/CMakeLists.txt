fika_module(reduce USES worker source callgraph TEST_USES text TEST_LIBRARIES rapidcheck)
