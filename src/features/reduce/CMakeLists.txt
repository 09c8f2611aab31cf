fika_module(reduce USES jvm source callgraph TEST_USES report TEST_LIBRARIES rapidcheck)
