fika_module(reach USES callgraph coverage flow workspace)
