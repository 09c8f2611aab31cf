fika_module(callgraph USES program)
