fika_module(reduce USES jvm source callgraph TEST_USES text TEST_LIBRARIES rapidcheck)
