fika_module(reach USES callgraph coverage dataflow frameworks sourcemap workspace TEST_USES findings)
