fika_module(doubles USES callgraph coverage dataflow frameworks)
