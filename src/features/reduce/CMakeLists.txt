fika_module(reduce USES worker sourcemap callgraph TEST_USES text TEST_LIBRARIES rapidcheck)
