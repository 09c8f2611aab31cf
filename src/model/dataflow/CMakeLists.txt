fika_module(dataflow USES classfile frameworks)
