fika_module(reach USES callgraph coverage dataflow doubles frameworks sourcemap workspace TEST_USES findings)
