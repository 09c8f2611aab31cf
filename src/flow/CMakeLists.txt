fika_module(flow USES classfile)
