fika_module(construction USES callgraph dataflow frameworks sequence TEST_USES junit)
