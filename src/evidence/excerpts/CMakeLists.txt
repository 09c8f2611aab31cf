fika_module(excerpts USES frameworks reach sourcemap)
