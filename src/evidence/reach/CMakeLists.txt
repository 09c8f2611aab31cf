fika_module(reach USES callgraph coverage dataflow workspace)
