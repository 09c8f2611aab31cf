fika_module(symbolic USES callgraph construction dataflow worker junit sequence TEST_USES explore LIBRARIES third_party::z3)
