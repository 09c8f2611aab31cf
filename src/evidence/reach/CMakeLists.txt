fika_module(reach USES callgraph coverage dataflow frameworks workspace TEST_USES findings)
