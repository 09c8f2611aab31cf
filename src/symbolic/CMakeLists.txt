fika_module(symbolic USES callgraph flow jvm junit sequence LIBRARIES third_party::z3)
