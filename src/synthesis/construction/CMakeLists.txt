fika_module(construction USES callgraph dataflow frameworks sequence sourcemap TEST_USES junit)
