fika_module(construction USES callgraph dataflow sequence TEST_USES junit)
