fika_module(callgraph USES dataflow frameworks program)
