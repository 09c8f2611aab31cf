fika_module(callgraph USES dataflow program)
