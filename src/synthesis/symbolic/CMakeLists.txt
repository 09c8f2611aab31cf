fika_module(symbolic USES callgraph dataflow worker junit sequence LIBRARIES third_party::z3)
