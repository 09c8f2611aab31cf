fika_module(symbolic USES callgraph dataflow jvm junit sequence LIBRARIES third_party::z3)
