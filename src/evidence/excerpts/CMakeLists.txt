fika_module(excerpts USES reach source)
