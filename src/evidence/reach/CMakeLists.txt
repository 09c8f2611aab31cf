fika_module(reach USES callgraph coverage dataflow workspace TEST_USES findings)
